package playlog.ingester;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import playlog.event.CatalogEvent;
import playlog.event.Delete;
import playlog.event.Event;
import playlog.event.EventReader;
import playlog.event.Events;
import playlog.event.Fields;
import playlog.event.InvalidEventException;
import playlog.event.Play;
import playlog.kafka.Topic;
import playlog.store.PlayRow;
import playlog.store.Retention;
import playlog.store.Schema;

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
            List<ConsumerRecord<Payload, Payload>> records = fetch.records();
            if (records.isEmpty()) {
                claim.skipTo(fetch.next());
                continue;
            }
            Span span = new Span(
                    claim.topic(),
                    claim.partition().partition(),
                    records.size(),
                    records.get(0).timestamp());
            for (ConsumerRecord<Payload, Payload> record : records) {
                decode(record, span, claim.clock(), now, decoded);
            }
            claim.add(span, fetch.next());
            metrics.consumed(claim.topic(), records.size());
        }
        return decoded;
    }

    private void decode(
            ConsumerRecord<Payload, Payload> record, Span span, WriteClock clock, Instant now, Decoded decoded) {
        long firstWriteTime = firstWriteTime(record);
        Event event;
        try {
            event = event(span.topic(), record);
            requireRecent(firstWriteTime, record);
        } catch (InvalidEventException e) {
            Rejection rejection = new Rejection(record.key(), record.value(), e.subject(), e.getMessage());
            long writeTime = Math.min(firstWriteTime, clock.next(record.timestamp(), null));
            decoded.rejected()
                    .entries()
                    .add(entry(span, record, writeTime, EVENT_HEAP_BYTES + rejection.bytes(), rejection));
            return;
        }
        long writeTime = Math.min(firstWriteTime, clock.next(record.timestamp(), event));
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

    private static Event event(Topic topic, ConsumerRecord<Payload, Payload> record) throws InvalidEventException {
        Payload value = record.value();
        EventReader.checkSize(record.serializedValueSize());
        Fields fields = EventReader.read(value == null ? null : value.bytes());
        return switch (topic) {
            case PLAYS -> Events.listening(fields, Instant.ofEpochMilli(record.timestamp()));
            case USERS -> Events.user(fields);
            case CATALOG -> Events.catalog(fields);
            case DEAD_LETTERS -> throw new IllegalArgumentException("Dead letters are no input");
        };
    }

    /** A retried dead letter keeps the write time it first had, so that it cannot undo an erase made since. */
    private static long firstWriteTime(ConsumerRecord<?, ?> record) {
        String text = DeadLetter.header(record, DeadLetter.WRITE_TIME);
        return !text.isEmpty() && text.matches("\\d{1,18}") ? Long.parseLong(text) : Long.MAX_VALUE;
    }

    /** Past the window, Cassandra may have dropped the tombstones that would hide the record. */
    private static void requireRecent(long firstWriteTime, ConsumerRecord<?, ?> record) throws InvalidEventException {
        if (record.timestamp() - firstWriteTime / 1000 > Schema.REPLAY_WINDOW.toMillis()) {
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
