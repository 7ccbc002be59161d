package playlog.ingest.write;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import playlog.cassandra.Mutation;

/** Packs mutations into as few unlogged batches as Cassandra takes without a warning. */
final class BatchPacker {
    /** A batch for one partition is a single mutation, which the thresholds below do not apply to. */
    static final int ONE_PARTITION_BYTES = 256 * 1024;

    /** Cassandra's batch_size_warn_threshold. */
    static final int MIXED_BYTES = 5 * 1024;

    /** Cassandra's unlogged_batch_across_partitions_warn_threshold. */
    static final int MIXED_PARTITIONS = 10;

    private BatchPacker() {}

    /** Only mutations with the same replicas share a batch, so that the coordinator forwards nothing extra. */
    static List<List<Mutation>> pack(List<Mutation> mutations, Function<ByteBuffer, Object> replicasOf) {
        List<List<Mutation>> batches = new ArrayList<>();
        Map<Object, OpenBatch> open = new HashMap<>();
        for (Mutation mutation : mutations) {
            Object replicas = replicasOf.apply(mutation.partitionKey());
            OpenBatch batch = open.get(replicas);
            if (batch != null && batch.add(mutation)) {
                continue;
            }
            OpenBatch fresh = new OpenBatch(mutation);
            batches.add(fresh.mutations);
            // One large mutation should not close a batch that still has room for small ones.
            if (batch == null || mutation.bytes() < MIXED_BYTES) {
                open.put(replicas, fresh);
            }
        }
        return batches;
    }

    private static final class OpenBatch {
        private final List<Mutation> mutations = new ArrayList<>();
        private ByteBuffer lastKey;
        private int partitions = 1;
        private long bytes;

        OpenBatch(Mutation first) {
            mutations.add(first);
            lastKey = first.partitionKey();
            bytes = first.bytes();
        }

        boolean add(Mutation mutation) {
            int newPartitions = partitions + (mutation.partitionKey().equals(lastKey) ? 0 : 1);
            long newBytes = bytes + mutation.bytes();
            if (newPartitions > MIXED_PARTITIONS
                    || newBytes > (newPartitions == 1 ? ONE_PARTITION_BYTES : MIXED_BYTES)) {
                return false;
            }
            mutations.add(mutation);
            lastKey = mutation.partitionKey();
            partitions = newPartitions;
            bytes = newBytes;
            return true;
        }
    }
}
