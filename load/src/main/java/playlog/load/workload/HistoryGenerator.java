package playlog.load.workload;

import java.time.Instant;
import java.util.SplittableRandom;
import java.util.UUID;
import playlog.cli.UsageException;
import playlog.model.Play;

/**
 * Generates listening histories. A play is a pure function of its user and index, so neither publishing nor verifying
 * holds plays in memory.
 */
final class HistoryGenerator {
    /** A history is generated in blocks of this many plays, each with its own seed and time range. */
    static final int BLOCK_PLAYS = 16;

    private static final int NEW_SESSION_ONE_IN = 7;
    private static final int REPEAT_ONE_IN = 200;

    /** Below this scale, two plays could share a millisecond. */
    private static final double MIN_TIME_SCALE = 2.0 / TrackSampler.MIN_PLAY_MS;

    private final TrafficProfile profile;
    private final TrackSampler sampler;
    private final long seed;
    private final long endMs;
    private final double timeScale;

    HistoryGenerator(TrafficProfile profile, TrackSampler sampler, long seed, long maxPlaysPerUser, Instant end) {
        this.profile = profile;
        this.sampler = sampler;
        this.seed = seed;
        endMs = end.toEpochMilli();
        // Time is compressed if the longest history would otherwise start before the earliest valid date.
        long blocks = maxPlaysPerUser / BLOCK_PLAYS + 1;
        timeScale = Math.min(1, (endMs - Play.EARLIEST.toEpochMilli()) / ((double) blocks * profile.blockMs()));
        if (timeScale < MIN_TIME_SCALE) {
            throw new UsageException(
                    "A user's %d plays do not fit between 2000 and %s. Give more --users or a later --end."
                            .formatted(maxPlaysPerUser, end));
        }
    }

    UUID userId(int user) {
        return Seeds.uuid(Seeds.derive(seed, user));
    }

    /**
     * The user's play at index {@code age}, where 0 is the newest. It is older than the play at {@code age - 1}, or its
     * duplicate.
     */
    Play play(int user, long age) {
        SplittableRandom random = Seeds.random(seed, user, age / BLOCK_PLAYS);
        long beforeEnd = age / BLOCK_PLAYS * profile.blockMs();
        long spareMs = profile.blockMs() - (long) BLOCK_PLAYS * TrackSampler.MAX_PLAY_MS;
        boolean wholeAlbum = false;
        int track = 0;
        int playedMs = 0;
        for (int index = 0; index <= age % BLOCK_PLAYS; index++) {
            if (index > 0 && profile == TrafficProfile.LIVE && random.nextInt(REPEAT_ONE_IN) == 0) {
                continue;
            }
            if (index == 0 || random.nextInt(NEW_SESSION_ONE_IN) == 0) {
                long pause = random.nextLong(spareMs / 2 + 1);
                spareMs -= pause;
                beforeEnd += pause;
                wholeAlbum = random.nextBoolean();
                track = sampler.draw(random);
            } else {
                track = wholeAlbum ? sampler.onAlbum(track, -1, random) : sampler.draw(random);
            }
            playedMs = sampler.playedMs(track, random);
            beforeEnd += Math.max(playedMs, TrackSampler.MIN_PLAY_MS);
        }
        return sampler.play(
                track, userId(user), Instant.ofEpochMilli(endMs - (long) (beforeEnd * timeScale)), playedMs);
    }
}
