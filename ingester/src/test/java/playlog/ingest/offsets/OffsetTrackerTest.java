package playlog.ingest.offsets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import playlog.ingest.Input;
import playlog.kafka.Topic;

class OffsetTrackerTest {

    @Property(seed = "1", tries = 300)
    void theCheckpointIsTheLastSpanEndWithNothingUnfinishedBeforeIt(
            @ForAll @Size(max = 30) List<@IntRange(max = 5) Integer> spanSizes, @ForAll Random random) {
        var tracker = new OffsetTracker<>(0);
        var unfinished = new TreeMap<Integer, PendingFetch>();
        var spanEnds = new TreeSet<>(Set.of(0));
        var toAdd = new ArrayDeque<>(spanSizes);

        while (!toAdd.isEmpty() || !unfinished.isEmpty()) {
            if (!toAdd.isEmpty() && (unfinished.isEmpty() || random.nextInt(3) == 0)) {
                int size = toAdd.remove();
                int first = spanEnds.last();
                PendingFetch pendingFetch = fetch(size);
                IntStream.range(first, first + size).forEach(offset -> unfinished.put(offset, pendingFetch));
                // The extra offset stands for a transaction marker.
                spanEnds.add(first + size + 1);
                tracker.add(pendingFetch, first + size + 1);
            } else {
                unfinished
                        .remove(List.copyOf(unfinished.keySet()).get(random.nextInt(unfinished.size())))
                        .completeOne();
            }
            if (random.nextBoolean()) {
                assertThat(tracker.checkpoint())
                        .isEqualTo(unfinished.isEmpty() ? spanEnds.last() : spanEnds.floor(unfinished.firstKey()));
            }
        }
        assertThat(tracker.checkpoint()).isEqualTo(spanEnds.last());
    }

    @Example
    void staysSmallBehindARecordThatIsStuck() {
        var tracker = new OffsetTracker<>(0);
        PendingFetch stuck = fetch(1);
        tracker.add(stuck, 1);
        IntStream.rangeClosed(2, 10_000).forEach(offset -> tracker.add(fetch(0), offset));

        assertThat(tracker.checkpoint()).isZero();
        assertThat(tracker.size()).isEqualTo(2);
        stuck.completeOne();
        assertThat(tracker.checkpoint()).isEqualTo(10_000);
    }

    private static PendingFetch fetch(int records) {
        var fetch = new PendingFetch(new Input("plays", Topic.PLAYS), 0, 0);
        fetch.expect(records);
        return fetch;
    }
}
