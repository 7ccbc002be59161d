package playlog.ingest.source;

import com.fasterxml.jackson.core.JsonPointer;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;
import playlog.format.UserIds;
import playlog.format.json.JsonRecords;
import playlog.ingest.source.format.FramedValue;
import playlog.ingest.source.format.JsonReader;
import playlog.ingest.source.format.PathTree;
import playlog.ingest.source.format.SourceFormat;
import playlog.ingest.source.format.ValueReader;
import playlog.ingest.source.registry.SchemaRegistry;
import playlog.kafka.RecordShortener;
import playlog.model.Play;

/** Reads one source's records as plays: its format, then its mapping, then the event rules. For any thread. */
public final class SourceReader {
    private final SourceFile source;
    private final UserIds ids;
    private final int slotCount;
    private final JsonReader json;
    private final @Nullable SchemaCache schemas;

    /** What a record turned out to be. */
    public sealed interface Result {}

    public record Mapped(Play play) implements Result {}

    public record Rejected(InvalidEventException reason) implements Result {}

    public enum Unmapped implements Result {
        /** It fails the source's conditions, or has no value. */
        PASSED_OVER,
        SCHEMA_UNKNOWN
    }

    /** The registry is asked for only if the source needs one. */
    public SourceReader(SourceFile source, UserIds ids, Supplier<SchemaRegistry> registry) {
        this(source, ids, registry, source.mapping().pointers());
    }

    SourceReader(SourceFile source, UserIds ids, Supplier<SchemaRegistry> registry, List<JsonPointer> pointers) {
        this.source = source;
        this.ids = ids;
        slotCount = pointers.size();
        PathTree paths = PathTree.of(pointers);
        json = new JsonReader(paths, slotCount);
        schemas = source.format() == SourceFormat.JSON ? null : new SchemaCache(registry.get(), source.format(), paths);
    }

    public SourceFile source() {
        return source;
    }

    /** Never blocks. */
    public Result read(ConsumerRecord<byte[], byte[]> record, Instant now) {
        return read(record, now, false);
    }

    /** Asks the registry for a schema that is unknown, and throws a failure if it does not say. */
    public Result readFetchingSchema(ConsumerRecord<byte[], byte[]> record, Instant now) {
        return read(record, now, true);
    }

    private Result read(ConsumerRecord<byte[], byte[]> record, Instant now, boolean fetch) {
        if (record.value() == null) {
            return Unmapped.PASSED_OVER;
        }
        try {
            @Nullable Object[] slots = select(record, fetch);
            if (slots == null) {
                return Unmapped.SCHEMA_UNKNOWN;
            }
            Play play = source.mapping().apply(slots, record.key(), ids, now);
            return play == null ? Unmapped.PASSED_OVER : new Mapped(play);
        } catch (InvalidEventException e) {
            return new Rejected(e);
        }
    }

    /** The value at each pointer, or null if the schema is unknown. */
    @Nullable
    Object @Nullable [] select(ConsumerRecord<byte[], byte[]> record, boolean fetch) throws InvalidEventException {
        JsonRecords.checkSize(RecordShortener.sentValueSize(record));
        if (schemas == null) {
            return json.read(record.value());
        }
        FramedValue value = FramedValue.of(record, source.format());
        ValueReader reader = schemas.known(value.schema());
        if (reader == null && !fetch) {
            return null;
        }
        @Nullable Object[] slots = new Object[slotCount];
        (reader == null ? schemas.fetch(value.schema()) : reader).read(value, slots);
        return slots;
    }
}
