package playlog.load.workload;

import java.time.Duration;
import java.util.Locale;

/** How plays are distributed over users and time. */
public enum TrafficProfile {
    /** Everyone listens at once, with short breaks. A few events come late or twice. */
    LIVE(100, Duration.ofMinutes(150)),

    /** Whole histories of about 32 plays a day, one user after another. */
    BACKFILL(5_000, Duration.ofHours(12));

    private final int defaultPlaysPerUser;
    private final long blockMs;

    TrafficProfile(int defaultPlaysPerUser, Duration blockDuration) {
        this.defaultPlaysPerUser = defaultPlaysPerUser;
        this.blockMs = blockDuration.toMillis();
    }

    public int defaultUsers(long events) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(1, events / defaultPlaysPerUser));
    }

    /** The time that a block of {@link HistoryGenerator#BLOCK_PLAYS} plays covers, breaks included. */
    long blockMs() {
        return blockMs;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
