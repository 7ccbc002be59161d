package playlog.ingest.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import playlog.cassandra.Mutation;

class BatchPackerTest {

    @Property(seed = "3", tries = 300)
    void everyMutationGoesOnceInABatchThatDrawsNoWarning(@ForAll("mutations") List<Mutation> mutations) {
        var batches = BatchPacker.pack(mutations, BatchPackerTest::replicas);

        assertThat(batches.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(mutations);
        for (List<Mutation> batch : batches) {
            long partitions =
                    batch.stream().map(Mutation::partitionKey).distinct().count();
            assertThat(batch.stream()
                            .map(mutation -> replicas(mutation.partitionKey()))
                            .distinct())
                    .hasSize(1);
            assertThat(partitions).isLessThanOrEqualTo(10);
            assertThat(batch.stream().mapToInt(Mutation::bytes).sum())
                    .isLessThanOrEqualTo(partitions == 1 ? 256 * 1024 : 5 * 1024);
        }
    }

    @Example
    void smallMutationsFillTheirBatches() {
        var mutations =
                IntStream.range(0, 25).mapToObj(key -> mutation(key, 100)).toList();

        assertThat(BatchPacker.pack(mutations, _ -> "one node"))
                .extracting(List::size)
                .containsExactly(10, 10, 5);
    }

    @Provide
    Arbitrary<List<Mutation>> mutations() {
        var sizes = Arbitraries.oneOf(
                Arbitraries.integers().between(1, 900), Arbitraries.integers().between(1, 256 * 1024));
        return Combinators.combine(Arbitraries.integers().between(0, 40), sizes)
                .as(BatchPackerTest::mutation)
                .list()
                .ofMaxSize(80);
    }

    private static Mutation mutation(int key, int bytes) {
        return new Mutation(ByteBuffer.allocate(4).putInt(0, key), 1, bytes, () -> ByteBuffer.allocate(0));
    }

    private static Object replicas(ByteBuffer key) {
        return key.getInt(0) % 3;
    }
}
