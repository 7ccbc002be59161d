package playlog.benchmark;

import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import playlog.load.workload.Workloads;
import playlog.model.Play;

/** A backlog to drain, and the servers it needs. Only the first three were tuned to. */
enum Scenario {
    // The first two are long, so that a JVM's warm-up weighs less.
    LIVE(Cluster.ONE_NODE, 8, true, 6_000_000, 200_000),
    BACKFILL(Cluster.ONE_NODE, 8, true, 10_000_000, 2_000),
    RESTART(Cluster.ONE_NODE, 8, true, 1_500_000, 200_000),
    UNKEYED(Cluster.ONE_NODE, 8, false, 750_000, 100_000),
    PARTITIONS_1(Cluster.ONE_NODE, 1, true, 750_000, 100_000),
    PARTITIONS_64(Cluster.ONE_NODE, 64, true, 750_000, 100_000),
    ONE_PLAY_EACH(Cluster.ONE_NODE, 8, true, 500_000, 500_000),
    DEV_COMMIT_LOG(Cluster.DEV, 8, true, 450_000, 60_000),
    THREE_NODES(Cluster.THREE_NODES, 8, true, 450_000, 60_000);

    enum Cluster {
        ONE_NODE,
        DEV,
        THREE_NODES;

        BenchmarkServers start() {
            return BenchmarkServers.start(
                    this == THREE_NODES ? 3 : 1, this == DEV ? Map.of() : BenchmarkServers.PERIODIC_SYNC);
        }
    }

    final Cluster cluster;
    final int partitions;
    final boolean keyed;
    private final int plays;
    private final int users;

    Scenario(Cluster cluster, int partitions, boolean keyed, int plays, int users) {
        this.cluster = cluster;
        this.partitions = partitions;
        this.keyed = keyed;
        this.plays = plays;
        this.users = users;
    }

    Iterator<Play> plays() {
        return this == BACKFILL || this == ONE_PLAY_EACH
                ? Workloads.backfill(2, users, plays, Benchmark.END)
                : Workloads.live(1, users, plays, Benchmark.END);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isHeadline() {
        return this == LIVE || this == BACKFILL;
    }
}
