package playlog.ingest.source;

import java.util.concurrent.atomic.AtomicBoolean;

/** A source as one ingester reads it. For any thread. */
public record Source(SourceReader reader, MappingCheck check, AtomicBoolean awaitsRegistry) {
    public Source(SourceReader reader) {
        this(reader, new MappingCheck(reader.source()), new AtomicBoolean());
    }
}
