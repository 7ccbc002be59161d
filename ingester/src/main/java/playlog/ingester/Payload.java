package playlog.ingester;

import java.nio.ByteBuffer;
import java.util.Arrays;
import playlog.kafka.Topics;

/** A record's key or value. One too large for the dead-letter topic is kept only in part. */
final class Payload {
    private static final int WHOLE_LIMIT = Topics.DEAD_LETTER_BYTES;
    private static final int SHORTENED_BYTES = 64 * 1024;

    private final byte[] bytes;
    private final int size;

    private Payload(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
    }

    static Payload copyOf(ByteBuffer sent) {
        int size = sent.remaining();
        byte[] bytes = new byte[size > WHOLE_LIMIT ? SHORTENED_BYTES : size];
        sent.get(sent.position(), bytes);
        return new Payload(bytes, size);
    }

    Payload shortened() {
        return new Payload(Arrays.copyOf(bytes, Math.min(bytes.length, SHORTENED_BYTES)), size);
    }

    byte[] bytes() {
        return bytes;
    }

    /** The size as it was sent. */
    int size() {
        return size;
    }
}
