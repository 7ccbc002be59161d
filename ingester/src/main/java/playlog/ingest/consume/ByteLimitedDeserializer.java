package playlog.ingest.consume;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;

/**
 * Copies keys and values out of a fetch, and ends a poll early once it has returned its share of bytes. Kafka limits a
 * poll only in records and a fetch only in compressed bytes, so one small fetch can expand to gigabytes.
 */
public final class ByteLimitedDeserializer implements Deserializer<byte[]> {
    private static final int BYTES_PER_POLL = 8 * 1024 * 1024;

    private int used;

    void renew() {
        used = 0;
    }

    @Override
    public byte[] deserialize(String topic, Headers headers, ByteBuffer data) {
        if (used > BYTES_PER_POLL) {
            // The consumer returns the records it has so far, and starts its next poll with this one.
            throw new SerializationException("This poll has used its quota");
        }
        used += data.remaining();
        return Utils.toArray(data);
    }

    @Override
    public byte[] deserialize(String topic, byte[] data) {
        return data;
    }
}
