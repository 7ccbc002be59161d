package playlog.model;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One listen to one track. The user and the key are its identity, and the rest is optional.
 *
 * @param length the track's length in seconds
 */
public record Play(
        UUID userId,
        PlayKey key,
        @Nullable Integer length,
        @Nullable Integer playedMs) implements Event {
    public static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

    /** How far a player's clock may run ahead of the broker's. */
    public static final Duration CLOCK_ALLOWANCE = Duration.ofHours(1);

    /** A play with no optional field. */
    public Play(UUID userId, PlayKey key) {
        this(userId, key, null, null);
    }

    public Play withLength(@Nullable Integer length) {
        return new Play(userId, key, length, playedMs);
    }

    public Play withPlayedMs(@Nullable Integer playedMs) {
        return new Play(userId, key, length, playedMs);
    }

    public MonthBucket bucket() {
        return new MonthBucket(userId, MonthBucket.monthOf(timestamp()));
    }

    public Instant timestamp() {
        return key.timestamp();
    }

    public String title() {
        return key.title();
    }

    public String performer() {
        return key.performer();
    }

    public String albumTitle() {
        return key.albumTitle();
    }

    public int albumYear() {
        return key.albumYear();
    }

    public int number() {
        return key.number();
    }
}
