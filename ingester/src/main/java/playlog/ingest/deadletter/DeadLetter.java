package playlog.ingest.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.utils.Utils;
import playlog.kafka.HeaderBudget;

/** The headers of a record in the dead-letter topic. */
public final class DeadLetter {
    /** The field at fault and the cause. */
    static final String REASON = "playlog.reason";

    /** Where the record was, as TOPIC/PARTITION/OFFSET. */
    public static final String SOURCE = "playlog.source";

    /** The record's first write time, in microseconds. A retry carries it along. */
    public static final String WRITE_TIME = "playlog.write-time";

    /** The size in bytes of the key and value as sent. Present only when one of them had to be shortened. */
    static final String ORIGINAL_SIZE = "playlog.original-size";

    private DeadLetter() {}

    /** The header's text, or the empty string when the record has none. */
    public static String header(ConsumerRecord<?, ?> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }

    /** Copies of the headers that the record's producer gave it, as many as fit a {@link HeaderBudget}. */
    public static List<Header> producerHeaders(ConsumerRecord<?, ?> record) {
        HeaderBudget budget = new HeaderBudget();
        List<Header> kept = new ArrayList<>();
        for (Header header : record.headers()) {
            if (!header.key().startsWith(HeaderBudget.OWN_PREFIX) && budget.admits(header.key(), size(header))) {
                kept.add(new RecordHeader(header.key(), header.value()));
            }
        }
        return kept;
    }

    static int size(Header header) {
        return Utils.utf8Length(header.key()) + (header.value() == null ? 0 : header.value().length);
    }

    public static boolean isShortened(ConsumerRecord<?, ?> letter) {
        return !header(letter, ORIGINAL_SIZE).isEmpty();
    }
}
