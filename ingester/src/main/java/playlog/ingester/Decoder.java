package playlog.ingester;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import playlog.event.CatalogEvent;
import playlog.event.Delete;
import playlog.event.Event;
import playlog.event.EventReader;
import playlog.event.Events;
import playlog.event.Field;
import playlog.event.Fields;
import playlog.event.InvalidEventException;
import playlog.event.Play;
import playlog.kafka.RecordShortener;
import playlog.kafka.Topic;
import playlog.store.PlayRow;
import playlog.store.Retention;
import playlog.store.Tombstones;

/** Turns fetched records into entries: each gets its write time, and becomes either a change or a rejection. */
final class Decoder {
    /** An entry and an event's objects, without their text. */
    private static final int EVENT_HEAP_BYTES = 400;

    private final Retention retention;
    private final IngestMetrics metrics;

    /** One poll's entries, sorted by how they are written. */
    record Decoded(
            Batch.Plays plays, Batch.Users users, Batch.Catalog catalog, Batch.Rejected rejected, boolean behind) {
        Decoded(boolean behind) {
            this(
                    new Batch.Plays(new ArrayList<>()),
                    new Batch.Users(new ArrayList<>()),
                    new Batch.Catalog(new ArrayList<>()),
                    new Batch.Rejected(new ArrayList<>()),
                    behind);
        }
    }

    Decoder(Retention retention, IngestMetrics metrics) {
        this.retention = retention;
        this.metrics = metrics;
    }

    Decoded decode(Poll poll) {
        Decoded decoded = new Decoded(poll.behind());
        Instant now = Instant.now();
        for (Poll.Fetch fetch : poll.fetches()) {
            Claim claim = fetch.claim();
            List<ConsumerRecord<byte[], byte[]>> records = fetch.records();
            if (records.isEmpty()) {
                claim.skipTo(fetch.next());
                continue;
            }
            Span span = new Span(
                    claim.topic(),
                    claim.partition().partition(),
                    records.size(),
                    records.get(0).timestamp());
            for (ConsumerRecord<byte[], byte[]> record : records) {
                decode(record, span, claim.clock(), now, decoded);
            }
            claim.add(span, fetch.next());
            metrics.consumed(claim.topic(), records.size());
        }
        return decoded;
    }

    private void decode(
            ConsumerRecord<byte[], byte[]> record, Span span, WriteClock clock, Instant now, Decoded decoded) {
        long firstWriteTime = firstWriteTime(record);
        long appendedAt = clock.appendTime(record);
        Event event;
        try {
            event = event(span.topic(), record, Duration.ZERO);
            requireRecent(firstWriteTime, record);
        } catch (InvalidEventException e) {
            Rejection rejection = Rejection.of(record, e.subject(), e.getMessage());
            long writeTime = Math.min(firstWriteTime, clock.next(appendedAt, asRetried(span.topic(), record, e)));
            decoded.rejected()
                    .entries()
                    .add(entry(span, record, writeTime, EVENT_HEAP_BYTES + rejection.heapBytes(), rejection));
            return;
        }
        long writeTime = Math.min(firstWriteTime, clock.next(appendedAt, event));
        int eventBytes = EVENT_HEAP_BYTES + 2 * record.serializedValueSize();
        if (event instanceof Play play && retention.isOver(play.timestamp(), now)) {
            metrics.expired();
            span.finishOne();
        } else if (event instanceof Play play) {
            decoded.plays().entries().add(row(span, record, writeTime, play, false));
        } else if (event instanceof Delete delete) {
            decoded.plays().entries().add(row(span, record, writeTime, delete.play(), true));
        } else if (event instanceof CatalogEvent catalogEvent) {
            decoded.catalog().entries().add(entry(span, record, writeTime, eventBytes, catalogEvent));
        } else {
            decoded.users().entries().add(entry(span, record, writeTime, eventBytes, event));
        }
    }

    /** The record's event, had it been published so much later. */
    private static Event event(Topic topic, ConsumerRecord<byte[], byte[]> record, Duration later)
            throws InvalidEventException {
        EventReader.checkSize(RecordShortener.sentValueSize(record));
        Fields fields = EventReader.read(record.value());
        return switch (topic) {
            case PLAYS ->
                Events.listening(
                        fields, Instant.ofEpochMilli(record.timestamp()).plus(later));
            case USERS -> Events.user(fields);
            case CATALOG -> Events.catalog(fields);
            case DEAD_LETTERS -> throw new IllegalArgumentException("Dead letters are no input");
        };
    }

    /** What a record rejected for its date will change once it is retried, so that it gets its place in the order now. */
    private static @Nullable Event asRetried(
            Topic topic, ConsumerRecord<byte[], byte[]> record, InvalidEventException rejection) {
        try {
            return rejection.subject().equals(Field.TIMESTAMP.key())
                    ? event(topic, record, Tombstones.RETRY_WINDOW)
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
        if (record.timestamp() - firstWriteTime / 1000 > Tombstones.RETRY_WINDOW.toMillis()) {
            throw new InvalidEventException(
                    "record", "was first published over 7 days ago, too long to retry; publish it anew");
        }
    }

    private static Entry<PlayRow> row(
            Span span, ConsumerRecord<?, ?> record, long writeTime, Play play, boolean deletion) {
        PlayRow row = PlayRow.of(play, deletion, writeTime);
        return entry(span, record, writeTime, Spool.heapBytes(row), row);
    }

    private static <T> Entry<T> entry(
            Span span, ConsumerRecord<?, ?> record, long writeTime, int heapBytes, T content) {
        return new Entry<>(span, record.offset(), record.timestamp(), writeTime, heapBytes, content);
    }
}
