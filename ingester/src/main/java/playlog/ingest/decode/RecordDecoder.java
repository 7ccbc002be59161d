package playlog.ingest.decode;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.schema.TombstoneLifetime;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.json.JsonEventReader;
import playlog.ingest.IngestMetrics;
import playlog.ingest.buffer.PagedRowBuffer;
import playlog.ingest.consume.PolledRecords;
import playlog.ingest.deadletter.DeadLetter;
import playlog.ingest.deadletter.RejectedRecord;
import playlog.ingest.offsets.PartitionState;
import playlog.ingest.offsets.PendingFetch;
import playlog.kafka.RecordShortener;
import playlog.kafka.Topic;
import playlog.model.CatalogEvent;
import playlog.model.Delete;
import playlog.model.Event;
import playlog.model.Play;

/** Turns fetched records into entries: each gets its write time, and becomes either a change or a rejection. */
public final class RecordDecoder {
    /** An entry and an event's objects, without their text. */
    private static final int EVENT_HEAP_BYTES = 400;

    private final Retention retention;
    private final IngestMetrics metrics;

    /** One poll's entries, sorted by how they are written. */
    public record Decoded(
            DecodedRecords.Plays plays,
            DecodedRecords.Users users,
            DecodedRecords.Catalog catalog,
            DecodedRecords.Rejected rejected,
            boolean behind) {
        public Decoded(boolean behind) {
            this(
                    new DecodedRecords.Plays(new ArrayList<>()),
                    new DecodedRecords.Users(new ArrayList<>()),
                    new DecodedRecords.Catalog(new ArrayList<>()),
                    new DecodedRecords.Rejected(new ArrayList<>()),
                    behind);
        }
    }

    public RecordDecoder(Retention retention, IngestMetrics metrics) {
        this.retention = retention;
        this.metrics = metrics;
    }

    public Decoded decode(PolledRecords poll) {
        Decoded decoded = new Decoded(poll.behind());
        Instant now = Instant.now();
        for (PolledRecords.Fetch fetch : poll.fetches()) {
            PartitionState state = fetch.claim();
            List<ConsumerRecord<byte[], byte[]>> records = fetch.records();
            if (records.isEmpty()) {
                state.skipTo(fetch.next());
                continue;
            }
            PendingFetch pendingFetch = new PendingFetch(
                    state.topic(),
                    state.partition().partition(),
                    records.size(),
                    records.get(0).timestamp());
            for (ConsumerRecord<byte[], byte[]> record : records) {
                decode(record, pendingFetch, state.clock(), now, decoded);
            }
            state.add(pendingFetch, fetch.next());
            metrics.consumed(state.topic(), records.size());
        }
        return decoded;
    }

    private void decode(
            ConsumerRecord<byte[], byte[]> record,
            PendingFetch pendingFetch,
            WriteTimestamps clock,
            Instant now,
            Decoded decoded) {
        long firstWriteTime = firstWriteTime(record);
        long appendedAt = clock.appendTime(record);
        Event event;
        try {
            event = event(pendingFetch.topic(), record, Duration.ZERO);
            requireRecent(firstWriteTime, record);
        } catch (InvalidEventException e) {
            RejectedRecord rejection = RejectedRecord.of(record, e.subject(), e.getMessage());
            long writeTime =
                    Math.min(firstWriteTime, clock.next(appendedAt, asRetried(pendingFetch.topic(), record, e)));
            decoded.rejected()
                    .entries()
                    .add(entry(pendingFetch, record, writeTime, EVENT_HEAP_BYTES + rejection.heapBytes(), rejection));
            return;
        }
        long writeTime = Math.min(firstWriteTime, clock.next(appendedAt, event));
        int eventBytes = EVENT_HEAP_BYTES + 2 * record.serializedValueSize();
        if (event instanceof Play play && retention.isOver(play.timestamp(), now)) {
            metrics.expired();
            pendingFetch.finishOne();
        } else if (event instanceof Play play) {
            decoded.plays().entries().add(row(pendingFetch, record, writeTime, play, false));
        } else if (event instanceof Delete delete) {
            decoded.plays().entries().add(row(pendingFetch, record, writeTime, delete.play(), true));
        } else if (event instanceof CatalogEvent catalogEvent) {
            decoded.catalog().entries().add(entry(pendingFetch, record, writeTime, eventBytes, catalogEvent));
        } else {
            decoded.users().entries().add(entry(pendingFetch, record, writeTime, eventBytes, event));
        }
    }

    /** The record's event, had it been published so much later. */
    private static Event event(Topic topic, ConsumerRecord<byte[], byte[]> record, Duration later)
            throws InvalidEventException {
        JsonEventReader.checkSize(RecordShortener.sentValueSize(record));
        RawFields fields = JsonEventReader.read(record.value());
        return switch (topic) {
            case PLAYS ->
                EventRules.listening(
                        fields, Instant.ofEpochMilli(record.timestamp()).plus(later));
            case USERS -> EventRules.user(fields);
            case CATALOG -> EventRules.catalog(fields);
            case DEAD_LETTERS -> throw new IllegalArgumentException("Dead letters are no input");
        };
    }

    /** What a record rejected for its date will change once it is retried, so that it gets its place in the order now. */
    private static @Nullable Event asRetried(
            Topic topic, ConsumerRecord<byte[], byte[]> record, InvalidEventException rejection) {
        try {
            return rejection.subject().equals(Field.TIMESTAMP.key())
                    ? event(topic, record, TombstoneLifetime.RETRY_WINDOW)
                    : null;
        } catch (InvalidEventException stillInvalid) {
            return null;
        }
    }

    /** A retried dead letter keeps the write time it first had, so that it cannot undo an erase made since. */
    private static long firstWriteTime(ConsumerRecord<?, ?> record) {
        String text = DeadLetter.header(record, DeadLetter.WRITE_TIME);
        return !text.isEmpty() && text.matches("\\d{1,18}") ? Long.parseLong(text) : Long.MAX_VALUE;
    }

    /** Past the window, Cassandra may have dropped the tombstones that would hide the record. */
    private static void requireRecent(long firstWriteTime, ConsumerRecord<?, ?> record) throws InvalidEventException {
        if (record.timestamp() - firstWriteTime / 1000 > TombstoneLifetime.RETRY_WINDOW.toMillis()) {
            throw new InvalidEventException(
                    "record", "was first published over 7 days ago, too long to retry; publish it anew");
        }
    }

    private static PendingRecord<EncodedPlay> row(
            PendingFetch pendingFetch, ConsumerRecord<?, ?> record, long writeTime, Play play, boolean deletion) {
        EncodedPlay row = EncodedPlay.of(play, deletion, writeTime);
        return entry(pendingFetch, record, writeTime, PagedRowBuffer.heapBytes(row), row);
    }

    private static <T> PendingRecord<T> entry(
            PendingFetch pendingFetch, ConsumerRecord<?, ?> record, long writeTime, int heapBytes, T content) {
        return new PendingRecord<>(pendingFetch, record.offset(), record.timestamp(), writeTime, heapBytes, content);
    }
}
