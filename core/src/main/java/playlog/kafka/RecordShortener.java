package playlog.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.DefaultRecord;
import org.apache.kafka.common.utils.internals.ByteBufferOutputStream;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a compressed batch in bounded memory. A key or value too large for a dead letter keeps only its
 * start, and headers past a {@link HeaderBudget} are left out.
 */
public final class RecordShortener {
    /** What is kept of a key or value that is too large. */
    public static final int SHORTENED_BYTES = 64 * 1024;

    /** A record this small cannot hold enough headers to matter, so it is copied as it is. */
    private static final int SMALL_BYTES = 1024;

    private static final String KEY_SIZE = HeaderBudget.OWN_PREFIX + "key-size";
    private static final String VALUE_SIZE = HeaderBudget.OWN_PREFIX + "value-size";

    private final InputStream batch;
    private final List<Header> headers = new ArrayList<>();

    private RecordShortener(InputStream batch) {
        this.batch = batch;
    }

    /** The size of the key as it was sent, or -1 without one. */
    public static int sentKeySize(ConsumerRecord<?, ?> record) {
        return sentSize(record, record.serializedKeySize(), KEY_SIZE);
    }

    /** The size of the value as it was sent, or -1 without one. */
    public static int sentValueSize(ConsumerRecord<?, ?> record) {
        return sentSize(record, record.serializedValueSize(), VALUE_SIZE);
    }

    /** The batch's next record, in Kafka's uncompressed form. */
    static ByteBuffer next(InputStream batch) throws IOException {
        int size = ByteUtils.readVarint(batch);
        if (size > SMALL_BYTES) {
            return new RecordShortener(batch).shorten();
        }
        ByteBuffer record = ByteBuffer.allocate(ByteUtils.sizeOfVarint(size) + size);
        ByteUtils.writeVarint(size, record);
        int read = batch.readNBytes(record.array(), record.position(), size);
        return record.limit(record.position() + read).rewind();
    }

    private ByteBuffer shorten() throws IOException {
        // The attributes, of which none is defined.
        batch.skipNBytes(1);
        long timestampDelta = ByteUtils.readVarlong(batch);
        int offsetDelta = ByteUtils.readVarint(batch);
        ByteBuffer key = keyOrValue(KEY_SIZE);
        ByteBuffer value = keyOrValue(VALUE_SIZE);
        readHeaders();
        ByteBufferOutputStream record = new ByteBufferOutputStream(2 * SMALL_BYTES);
        DefaultRecord.writeTo(
                new DataOutputStream(record), offsetDelta, timestampDelta, key, value, headers.toArray(Header[]::new));
        return record.buffer().flip();
    }

    private @Nullable ByteBuffer keyOrValue(String sizeHeader) throws IOException {
        int size = ByteUtils.readVarint(batch);
        if (size <= TopicAdmin.DEAD_LETTER_BYTES) {
            return size < 0 ? null : ByteBuffer.wrap(read(size));
        }
        headers.add(new RecordHeader(sizeHeader, Ints.toByteArray(size)));
        byte[] start = read(SHORTENED_BYTES);
        batch.skipNBytes(size - SHORTENED_BYTES);
        return ByteBuffer.wrap(start);
    }

    private void readHeaders() throws IOException {
        HeaderBudget budget = new HeaderBudget();
        for (int left = ByteUtils.readVarint(batch); left > 0; left--) {
            int nameSize = ByteUtils.readVarint(batch);
            String name = new String(read(Math.min(nameSize, HeaderBudget.MAX_BYTES)), UTF_8);
            batch.skipNBytes(nameSize - HeaderBudget.MAX_BYTES);
            int valueSize = ByteUtils.readVarint(batch);
            if (budget.admits(name, (long) nameSize + Math.max(0, valueSize))) {
                headers.add(new RecordHeader(name, valueSize < 0 ? null : read(valueSize)));
            } else {
                batch.skipNBytes(valueSize);
            }
        }
    }

    private byte[] read(int size) throws IOException {
        byte[] bytes = new byte[size];
        ByteStreams.readFully(batch, bytes);
        return bytes;
    }

    /** The first such header is this class's own; a producer's would follow it. */
    private static int sentSize(ConsumerRecord<?, ?> record, int received, String sizeHeader) {
        if (received != SHORTENED_BYTES) {
            return received;
        }
        Header size = Iterables.getFirst(record.headers().headers(sizeHeader), null);
        return size == null || size.value() == null || size.value().length != Integer.BYTES
                ? received
                : Ints.fromByteArray(size.value());
    }
}
