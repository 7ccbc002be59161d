package playlog.ingester;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** The headers of a record in the dead-letter topic. */
final class DeadLetter {
    /** The field at fault and the cause. */
    static final String REASON = "playlog.reason";

    /** Where the record was, as TOPIC/PARTITION/OFFSET. */
    static final String SOURCE = "playlog.source";

    /** The record's first write time, in microseconds. A retry carries it along. */
    static final String WRITE_TIME = "playlog.write-time";

    /** The size in bytes of the key and value as sent. Present only when one of them had to be shortened. */
    static final String ORIGINAL_SIZE = "playlog.original-size";

    private DeadLetter() {}

    /** The header's text, or the empty string when the record has none. */
    static String header(ConsumerRecord<?, ?> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }

    static boolean isShortened(ConsumerRecord<?, ?> letter) {
        return !header(letter, ORIGINAL_SIZE).isEmpty();
    }
}
