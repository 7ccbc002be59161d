package playlog.ingest.source.registry;

import java.util.UUID;

/** What a record names its schema by. */
public sealed interface SchemaId {
    /** Where a registry has it. */
    String path();

    record Serial(int id) implements SchemaId {
        @Override
        public String path() {
            return "/schemas/ids/" + id;
        }

        @Override
        public String toString() {
            return Integer.toString(id);
        }
    }

    record Guid(UUID id) implements SchemaId {
        @Override
        public String path() {
            return "/schemas/guids/" + id;
        }

        @Override
        public String toString() {
            return id.toString();
        }
    }
}
