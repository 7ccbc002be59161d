package playlog.model;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One listen to one track. The fields that are part of the table's key cannot be null, so an unknown performer or album
 * title is empty and an unknown album year or number is 0.
 *
 * @param timestamp when the play began, in whole milliseconds
 * @param length the track's length in seconds
 */
public record Play(
        UUID userId,
        Instant timestamp,
        String title,
        String performer,
        String albumTitle,
        int albumYear,
        int number,
        @Nullable Integer length,
        @Nullable Integer playedMs)
        implements Event {

    public static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

    /** How far a player's clock may run ahead of the broker's. */
    public static final Duration CLOCK_ALLOWANCE = Duration.ofHours(1);

    public MonthBucket bucket() {
        return new MonthBucket(userId, MonthBucket.monthOf(timestamp));
    }
}
