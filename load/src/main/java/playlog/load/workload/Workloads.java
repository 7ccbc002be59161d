package playlog.load.workload;

import java.time.Instant;
import java.util.Iterator;
import playlog.model.Play;

/** The load generator's plays on the synthetic catalog, without Kafka. The same arguments give the same plays. */
public final class Workloads {
    private static final TrackSampler SAMPLER = TrackSampler.synthetic();

    private Workloads() {}

    /**
     * The users' listening sessions up to {@code end}, interleaved. About one event in a hundred is late, and one in
     * two hundred repeats another exactly, so slightly fewer than {@code events} plays are stored.
     */
    public static Iterator<Play> live(long seed, int users, long events, Instant end) {
        return new Workload(TrafficProfile.LIVE, SAMPLER, seed, users, events, end).iterator();
    }

    /** Whole histories up to {@code end}, oldest play first, one user after another. No two plays are the same. */
    public static Iterator<Play> backfill(long seed, int users, long events, Instant end) {
        return new Workload(TrafficProfile.BACKFILL, SAMPLER, seed, users, events, end).iterator();
    }
}
