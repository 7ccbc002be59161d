package playlog.ingest.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.Input;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.offsets.PendingFetch;
import playlog.kafka.Topic;
import playlog.model.Play;
import playlog.model.PlayKey;

class PlayGroupsTest {
    private static final int LARGE = 3;

    /** A negative step takes a batch; any other adds a play of that user. The model is a list of groups. */
    @Property(seed = "2", tries = 300)
    void playsLeaveOnceAndUnchangedInTheOrderOfTheirGroups(
            @ForAll @Size(max = 200) List<@IntRange(min = -1, max = 6) Integer> steps,
            @ForAll @IntRange(min = 1, max = 12) int groupLimit,
            @ForAll @IntRange(min = 1, max = 12) int wanted,
            @ForAll @StringLength(max = 500) String text) {
        var window = new PlayGroups(LARGE, groupLimit);
        var groups = new ArrayList<List<PendingRecord<EncodedPlay>>>();
        int offset = 0;
        for (int user : steps) {
            if (user >= 0) {
                var entry = entry(user, offset++, text.substring(offset * 7 % (text.length() + 1)));
                window.add(entry);
                groupFor(entry, groups, groupLimit).add(entry);
            } else {
                take(window, groups, wanted);
            }
            int plays = groups.stream().mapToInt(List::size).sum();
            int inLarge = groups.stream()
                    .mapToInt(List::size)
                    .filter(size -> size >= LARGE)
                    .sum();
            assertThat(window.plays()).isEqualTo(plays);
            assertThat(window.isMostlyLargeGroups()).isEqualTo(2 * inLarge > plays);
        }
        while (!groups.isEmpty()) {
            take(window, groups, wanted);
        }

        assertThat(window.plays()).isZero();
        assertThat(window.gapBytes()).isZero();
    }

    @Example
    void playsOfOneUserLeaveTogether() {
        var window = new PlayGroups(LARGE, 4);
        IntStream.range(0, 6).forEach(offset -> window.add(entry(offset % 3, offset, "Time")));

        assertThat(window.takeOldest(3)).extracting(PendingRecord::offset).containsExactly(0L, 3L, 1L, 4L);
        assertThat(window.takeOldest(3)).extracting(PendingRecord::offset).containsExactly(2L, 5L);
    }

    @Example
    void thePlaceOfPlaysThatOvertakeCountsUntilTheOlderOnesLeave() {
        var window = new PlayGroups(LARGE, 1_000);
        IntStream.range(0, 100).forEach(offset -> window.add(entry(offset == 1 ? 1 : 0, offset, "x".repeat(1_000))));

        assertThat(window.takeOldest(1)).hasSize(99);
        assertThat(window.gapBytes()).isGreaterThan(200_000);
        assertThat(window.takeOldest(1)).extracting(PendingRecord::offset).containsExactly(1L);
        assertThat(window.gapBytes()).isZero();
    }

    private static List<PendingRecord<EncodedPlay>> groupFor(
            PendingRecord<EncodedPlay> entry, List<List<PendingRecord<EncodedPlay>>> groups, int limit) {
        for (var group : groups) {
            if (group.size() < limit && group.get(0).content().sharesBucketWith(entry.content())) {
                return group;
            }
        }
        groups.add(new ArrayList<>());
        return groups.getLast();
    }

    private static void take(PlayGroups window, List<List<PendingRecord<EncodedPlay>>> groups, int wanted) {
        var expected = new ArrayList<PendingRecord<EncodedPlay>>();
        while (!groups.isEmpty() && expected.size() < wanted) {
            expected.addAll(groups.remove(0));
        }
        assertThat(unpacked(window.takeOldest(wanted))).isEqualTo(unpacked(expected));
    }

    private static List<PendingRecord<ByteBuffer>> unpacked(List<PendingRecord<EncodedPlay>> entries) {
        return entries.stream()
                .map(entry -> {
                    var bytes = ByteBuffer.allocate(entry.content().size());
                    entry.content().writeTo(bytes);
                    return entry.with(bytes.flip());
                })
                .toList();
    }

    private static PendingRecord<EncodedPlay> entry(int user, int offset, String text) {
        var play = new Play(new UUID(0, user), new PlayKey(Play.EARLIEST.plusSeconds(offset), text, "P", text, 1, 2))
                .withPlayedMs(offset);
        var row = EncodedPlay.of(play, offset % 5 == 0, offset * 3L);
        return new PendingRecord<>(
                new PendingFetch(new Input("plays", Topic.PLAYS), 0, 0),
                offset,
                offset * 2L,
                row.writeTime(),
                PagedRowBuffer.heapBytes(row),
                row);
    }
}
