package playlog.ingester;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.event.Field;

/** A record bound for the dead-letter topic, and why. */
record Rejection(@Nullable Payload key, @Nullable Payload value, String subject, String reason) {
    static final String REFUSED_BY_CASSANDRA = "cassandra";

    /** Every subject a rejection can have. */
    static Stream<String> subjects() {
        return Stream.concat(
                Stream.of(Field.values()).map(Field::key), Stream.of("JSON", "record", REFUSED_BY_CASSANDRA));
    }

    int bytes() {
        return payloads().mapToInt(payload -> payload.bytes().length).sum();
    }

    long sentBytes() {
        return payloads().mapToLong(Payload::size).sum();
    }

    boolean canBeShortened() {
        return shortened().bytes() < bytes();
    }

    Rejection shortened() {
        return new Rejection(
                key == null ? null : key.shortened(), value == null ? null : value.shortened(), subject, reason);
    }

    private Stream<Payload> payloads() {
        return Stream.concat(Stream.ofNullable(key), Stream.ofNullable(value));
    }
}
