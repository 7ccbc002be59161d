package playlog.load.workload;

import java.util.SplittableRandom;
import java.util.UUID;

/** Derives child seeds, so that any part of a run can be regenerated without the rest. */
final class Seeds {
    private Seeds() {}

    static long derive(long seed, long... path) {
        long derived = seed;
        for (long step : path) {
            derived = new SplittableRandom(new SplittableRandom(derived).nextLong() ^ step).nextLong();
        }
        return derived;
    }

    static SplittableRandom random(long seed, long... path) {
        return new SplittableRandom(derive(seed, path));
    }

    /** A version 4 UUID. */
    static UUID uuid(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
