package playlog.ingest.deadletter;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.ingest.source.format.SourceFormat;
import playlog.ingest.source.registry.RegisteredSchema;
import playlog.kafka.HeaderBudget;
import playlog.kafka.RecordShortener;

/**
 * A record bound for the dead-letter topic, and why.
 *
 * @param headers the producer's
 * @param sentBytes the size of the key and value before any shortening
 */
@SuppressWarnings("ArrayRecordComponent")
public record RejectedRecord(
        byte @Nullable [] key,
        byte @Nullable [] value,
        List<Header> headers,
        long sentBytes,
        String subject,
        String reason)
        implements Rejection {
    static final String REFUSED_BY_CASSANDRA = "cassandra";

    public static RejectedRecord of(ConsumerRecord<byte[], byte[]> record, String subject, String reason) {
        long sentBytes = (long) Math.max(0, RecordShortener.sentKeySize(record))
                + Math.max(0, RecordShortener.sentValueSize(record));
        return new RejectedRecord(
                record.key(), record.value(), DeadLetter.producerHeaders(record), sentBytes, subject, reason);
    }

    /** Every subject a rejection can have. */
    public static Stream<String> subjects() {
        return Stream.concat(
                Field.taken().stream().map(Field::key),
                Stream.of(
                        "JSON",
                        "record",
                        SourceFormat.AVRO.toString(),
                        SourceFormat.PROTOBUF.toString(),
                        RegisteredSchema.SUBJECT,
                        REFUSED_BY_CASSANDRA));
    }

    public int heapBytes() {
        return bytes()
                + headers.stream()
                        .mapToInt(header -> HeaderBudget.OVERHEAD_BYTES + DeadLetter.size(header))
                        .sum();
    }

    boolean isShortened() {
        return bytes() < sentBytes;
    }

    boolean canBeShortened() {
        return shortened().bytes() < bytes();
    }

    RejectedRecord shortened() {
        return new RejectedRecord(shortened(key), shortened(value), headers, sentBytes, subject, reason);
    }

    private int bytes() {
        return (key == null ? 0 : key.length) + (value == null ? 0 : value.length);
    }

    private static byte @Nullable [] shortened(byte @Nullable [] bytes) {
        return bytes == null ? null : Arrays.copyOf(bytes, Math.min(bytes.length, RecordShortener.SHORTENED_BYTES));
    }
}
