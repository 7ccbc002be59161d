package playlog.ingest.decode;

import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import playlog.format.CatalogRules;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.UserIds;
import playlog.format.json.JsonEventReader;
import playlog.format.json.JsonRecords;
import playlog.ingest.deadletter.DeadLetter;
import playlog.kafka.EraseHeaders;
import playlog.kafka.RecordShortener;
import playlog.kafka.Topic;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;

/** Reads a record of one of Playlog's own topics, and gives it its write time. */
public record EventDecoder(UserIds ids) {
    public sealed interface Result {}

    public record Accepted(Event event, long writeTime) implements Result {}

    public record Rejected(InvalidEventException cause, long writeTime) implements Result {}

    /** See {@link EraseHeaders#COPY}. */
    public record EraseCopy() implements Result {}

    /** Call for each of a partition's records, in order. */
    public Result decode(Topic topic, ConsumerRecord<byte[], byte[]> record, WriteTimestamps timestamps) {
        // A retried dead letter keeps the write time it first had, so that it cannot undo an erase made since.
        long first = writeTime(record, DeadLetter.WRITE_TIME, Long.MAX_VALUE);
        long appendedAt = timestamps.appendTime(record);
        Event event;
        try {
            event = event(topic, record, Instant.ofEpochMilli(record.timestamp()));
        } catch (InvalidEventException e) {
            return new Rejected(
                    e, Math.min(first, timestamps.next(appendedAt, record.offset(), asRetried(topic, record, e))));
        }
        if (event instanceof Erase erase) {
            long copied = writeTime(record, EraseHeaders.COPY, 0);
            long through = Math.max(copied, writeTime(record, EraseHeaders.THROUGH, 0));
            long writeTime = timestamps.nextErase(appendedAt, record.offset(), erase, through);
            return copied > 0 ? new EraseCopy() : new Accepted(erase, Math.min(first, writeTime));
        }
        long writeTime = Math.min(first, timestamps.next(appendedAt, record.offset(), event));
        return new Accepted(
                event,
                event instanceof Play play && record.headers().lastHeader(DeadLetter.RECOVERED_FROM) != null
                        ? WriteTimestamps.ofSourcePlay(play)
                        : writeTime);
    }

    /** The write time that a header holds, or else the given one. */
    public static long writeTime(ConsumerRecord<?, ?> record, String header, long absent) {
        String text = DeadLetter.header(record, header);
        return !text.isEmpty() && text.matches("\\d{1,18}") ? Long.parseLong(text) : absent;
    }

    private Event event(Topic topic, ConsumerRecord<byte[], byte[]> record, Instant published)
            throws InvalidEventException {
        JsonRecords.checkSize(RecordShortener.sentValueSize(record));
        RawFields fields = JsonEventReader.read(record.value());
        return switch (topic) {
            case PLAYS -> EventRules.listening(fields, ids, published);
            case USERS -> EventRules.user(fields, ids);
            case CATALOG -> CatalogRules.event(fields);
            case DEAD_LETTERS -> throw new IllegalArgumentException("Dead letters are no input");
        };
    }

    /** What a record rejected for its date will change once it is retried, so that it gets its place in the order now. */
    private @Nullable Event asRetried(
            Topic topic, ConsumerRecord<byte[], byte[]> record, InvalidEventException rejection) {
        try {
            return rejection.subject().equals(Field.TIMESTAMP.key()) ? event(topic, record, Play.END) : null;
        } catch (InvalidEventException stillInvalid) {
            return null;
        }
    }
}
