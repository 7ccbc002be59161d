package playlog.ingester;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static final Set<String> OWNED = Set.of("a", "b", "c", "keeping up");
    private static final long SECOND = 1_000_000_000;

    private final Turns<String> turns = new Turns<>();

    @BeforeEach
    void fallBehind() {
        Stream.of("a", "b", "c").forEach(partition -> turns.read(partition, 1_000, 1_000_000, 0));
        turns.read("keeping up", 1_000, 10, 0);
    }

    @Test
    void onlyOneOfThoseFarBehindReads() {
        assertThat(turns.waiting(OWNED, 0)).containsOnly("b", "c");
    }

    @Test
    void theTurnPassesOnOnePollBeforeAPartitionCatchesUp() {
        turns.read("a", 1_000, 1_001, 1);
        assertThat(turns.waiting(OWNED, 1)).containsOnly("b", "c");

        turns.read("a", 1_000, 1_000, 1);

        assertThat(turns.waiting(OWNED, 1)).containsOnly("c");
    }

    @Test
    void aPartitionThatNeverCatchesUpGoesToTheBackOfTheLine() {
        turns.read("a", 1_000, 900_000, 6 * SECOND);
        turns.waiting(OWNED, 6 * SECOND);
        turns.read("a", 1_000, 899_000, 6 * SECOND);

        assertThat(turns.waiting(OWNED, 6 * SECOND)).containsOnly("c", "a");
    }

    @Test
    void aSilentOrRevokedPartitionHoldsUpNoOther() {
        assertThat(turns.waiting(OWNED, 2 * SECOND)).containsOnly("c");
        assertThat(turns.waiting(Set.of("a", "c"), 2 * SECOND)).isEmpty();
    }
}
