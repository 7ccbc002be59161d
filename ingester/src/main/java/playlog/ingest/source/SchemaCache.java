package playlog.ingest.source;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;
import playlog.ingest.source.format.PathTree;
import playlog.ingest.source.format.SourceFormat;
import playlog.ingest.source.format.ValueReader;
import playlog.ingest.source.registry.SchemaId;
import playlog.ingest.source.registry.SchemaRegistry;

/** A reader for each schema that a source's records name, compiled once. For any thread. */
final class SchemaCache {
    private static final int MAX_SCHEMAS = 1_000;

    /** A registry's replica may lack a schema that was only just registered. */
    private static final Duration FAILURE_LIFE = Duration.ofSeconds(10);

    private final SchemaRegistry registry;
    private final SourceFormat format;
    private final PathTree paths;
    private final Cache<SchemaId, ValueReader> readers = Caffeine.newBuilder()
            .maximumSize(MAX_SCHEMAS)
            .executor(Runnable::run)
            .build();
    private final Cache<SchemaId, InvalidEventException> failures = Caffeine.newBuilder()
            .maximumSize(MAX_SCHEMAS)
            .expireAfterWrite(FAILURE_LIFE)
            .executor(Runnable::run)
            .build();

    SchemaCache(SchemaRegistry registry, SourceFormat format, PathTree paths) {
        this.registry = registry;
        this.format = format;
        this.paths = paths;
    }

    /** Null unless the schema has been fetched. */
    @Nullable
    ValueReader known(SchemaId id) {
        return readers.getIfPresent(id);
    }

    /** Blocks, and fails as {@link SchemaRegistry#fetch} does. */
    ValueReader fetch(SchemaId id) throws InvalidEventException {
        InvalidEventException recent = failures.getIfPresent(id);
        if (recent != null) {
            throw recent;
        }
        try {
            ValueReader reader = format.compile(registry.fetch(id), paths);
            readers.put(id, reader);
            return reader;
        } catch (InvalidEventException e) {
            failures.put(id, e);
            throw e;
        }
    }
}
