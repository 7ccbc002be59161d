package playlog.ingest.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.removals.Removal;
import playlog.model.Erase;
import playlog.model.Play;
import playlog.model.PlayKey;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class RemovalIndexTest {
    private final List<Removal> table = new ArrayList<>();
    private Mono<Void> answer = Mono.empty();
    private long now;
    private int scans;
    private final RemovalIndex index = new RemovalIndex(
            () -> {
                scans++;
                return answer.thenMany(Flux.fromIterable(List.copyOf(table)));
            },
            () -> now);

    @Test
    void knowsEveryRemovalAndRulesOutNearlyAllOtherUsersOnceItHasGrown() {
        IntStream.range(0, 1_000_000).forEach(user -> erase(user));
        table.add(Removal.of(
                EncodedPlay.of(new Play(user(-1), new PlayKey(Play.EARLIEST, "X", "", "", 0, 0)), true, 1)));
        index.refresh();
        index.refresh();
        index.refresh();

        assertThat(scans).isEqualTo(2);
        assertThat(IntStream.range(0, 1_000_000)).allMatch(user -> index.mayHaveBulkRemoval(user(user)));
        assertThat(IntStream.range(1_000_000, 1_100_000).filter(user -> index.mayHaveBulkRemoval(user(user))))
                .hasSizeLessThan(1_000);
        assertThat(index.mayHaveDelete(user(-1), Play.EARLIEST)).isTrue();
        assertThat(index.mayHaveDelete(user(-1), Play.EARLIEST.plusMillis(1))).isFalse();
    }

    @Test
    void rulesOutNobodyOnceItIsTooOldAndNoScanEnds() {
        index.refresh();
        assertThat(index.mayHaveBulkRemoval(user(1))).isFalse();

        answer = Mono.never();
        now += Duration.ofSeconds(3).toNanos();
        index.refresh();
        assertThat(index.mayHaveBulkRemoval(user(1))).isFalse();

        now += Duration.ofSeconds(3).toNanos();
        index.refresh();
        assertThat(index.mayHaveBulkRemoval(user(1))).isTrue();
        assertThat(scans).isEqualTo(2);
    }

    @Test
    void readsAUsersBulkRemovalsOnceForEachScan() {
        erase(1);
        var reads = new AtomicInteger();
        Flux<Removal> read = Flux.fromIterable(table).doOnSubscribe(_ -> reads.incrementAndGet());
        index.refresh();

        assertThat(index.bulkRemovals(user(1), read).toIterable()).containsExactlyElementsOf(table);
        assertThat(index.bulkRemovals(user(1), read).toIterable()).containsExactlyElementsOf(table);
        assertThat(reads).hasValue(1);

        table.add(Removal.of(new Erase(user(1)), 2));
        now += Duration.ofSeconds(3).toNanos();
        index.refresh();
        assertThat(index.bulkRemovals(user(1), read).toIterable()).hasSize(2);
    }

    private void erase(int user) {
        table.add(Removal.of(new Erase(user(user)), 1));
    }

    private static UUID user(int number) {
        return new UUID(0, number);
    }
}
