package playlog.ingest.consume;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BacklogRoundRobinTest {
    private static final Set<String> OWNED = Set.of("a", "b", "c", "keeping up");
    private static final long SECOND = 1_000_000_000;

    private final BacklogRoundRobin<String> roundRobin = new BacklogRoundRobin<>();

    @BeforeEach
    void fallBehind() {
        Stream.of("a", "b", "c").forEach(partition -> roundRobin.read(partition, 1_000, 1_000_000, 0));
        roundRobin.read("keeping up", 1_000, 10, 0);
    }

    @Test
    void onlyOneOfThoseFarBehindReads() {
        assertThat(roundRobin.waiting(OWNED, 0)).containsOnly("b", "c");
    }

    @Test
    void theTurnPassesOnOnePollBeforeAPartitionCatchesUp() {
        roundRobin.read("a", 1_000, 1_001, 1);
        assertThat(roundRobin.waiting(OWNED, 1)).containsOnly("b", "c");

        roundRobin.read("a", 1_000, 1_000, 1);

        assertThat(roundRobin.waiting(OWNED, 1)).containsOnly("c");
    }

    @Test
    void aPartitionThatNeverCatchesUpGoesToTheBackOfTheLine() {
        roundRobin.read("a", 1_000, 900_000, 6 * SECOND);
        roundRobin.waiting(OWNED, 6 * SECOND);
        roundRobin.read("a", 1_000, 899_000, 6 * SECOND);

        assertThat(roundRobin.waiting(OWNED, 6 * SECOND)).containsOnly("c", "a");
    }

    @Test
    void aSilentOrRevokedPartitionHoldsUpNoOther() {
        assertThat(roundRobin.waiting(OWNED, 2 * SECOND)).containsOnly("c");
        assertThat(roundRobin.waiting(Set.of("a", "c"), 2 * SECOND)).isEmpty();
    }
}
