package playlog.ingest.source.registry;

import java.util.List;

/**
 * A schema as its registry has it.
 *
 * @param name its id, or the name by which another schema refers to it
 * @param type AVRO, PROTOBUF or JSON
 * @param references every schema that it needs, each after those which that one needs
 */
public record RegisteredSchema(String name, String type, String text, List<RegisteredSchema> references) {
    /** The subject of a rejection that is the schema's fault. */
    public static final String SUBJECT = "schema";
}
