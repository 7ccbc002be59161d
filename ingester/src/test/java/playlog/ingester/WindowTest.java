package playlog.ingester;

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
import playlog.event.Play;
import playlog.kafka.Topic;
import playlog.store.PlayRow;

class WindowTest {
    /** A negative step takes a batch; any other adds a play of that user. */
    @Property(seed = "2", tries = 300)
    void everyPlayLeavesOnceUnchangedAndNoneIsOvertakenForGood(
            @ForAll @Size(max = 200) List<@IntRange(min = -1, max = 6) Integer> steps,
            @ForAll @IntRange(min = 1, max = 12) int batchSize,
            @ForAll @StringLength(max = 500) String text) {
        var window = new Window(batchSize);
        var model = new ArrayList<Entry<PlayRow>>();
        int offset = 0;

        for (int user : steps) {
            if (user >= 0) {
                var entry = entry(user, offset++, text.substring(offset * 7 % (text.length() + 1)));
                window.add(entry);
                model.add(entry);
            } else if (!model.isEmpty()) {
                take(window, model, batchSize);
            }
        }
        while (!model.isEmpty()) {
            take(window, model, batchSize);
        }
        assertThat(window.hasGrowing()).isFalse();
        assertThat(window.fullGroups()).isZero();
        assertThat(window.gapBytes()).isZero();
    }

    @Example
    void playsOfOneUserLeaveTogether() {
        var window = new Window(4);
        IntStream.range(0, 6).forEach(offset -> window.add(entry(offset % 3, offset, "Time")));

        assertThat(window.takeOldest()).extracting(Entry::offset).containsExactly(0L, 3L, 1L, 4L);
        assertThat(window.takeOldest()).extracting(Entry::offset).containsExactly(2L, 5L);
    }

    @Example
    void thePlaceOfPlaysThatOvertakeCountsUntilTheOlderOnesLeave() {
        var window = new Window(2);
        window.add(entry(0, 0, "Time"));
        IntStream.rangeClosed(1, 100).forEach(offset -> window.add(entry(1, offset, "x".repeat(1_000))));

        assertThat(window.gapBytes()).isGreaterThan(200_000);
        assertThat(window.takeOldest()).extracting(Entry::offset).containsExactly(0L);
        assertThat(window.gapBytes()).isZero();
    }

    private static void take(Window window, List<Entry<PlayRow>> model, int batchSize) {
        boolean full = window.fullGroups() > 0;
        List<Entry<PlayRow>> batch = full ? window.takeFull() : window.takeOldest();
        assertThat(batch).hasSizeBetween(full ? batchSize : 1, batchSize);
        var partition = batch.get(0).content().partition();
        assertThat(model)
                .filteredOn(entry -> !full || entry.content().partition().equals(partition))
                .first()
                .extracting(Entry::offset)
                .isEqualTo(batch.get(0).offset());
        for (Entry<PlayRow> entry : batch) {
            assertThat(model.removeIf(added -> unpacked(added).equals(unpacked(entry))))
                    .as("offset %d is as it was added", entry.offset())
                    .isTrue();
        }
    }

    private static Entry<ByteBuffer> unpacked(Entry<PlayRow> entry) {
        var bytes = ByteBuffer.allocate(entry.content().size());
        entry.content().writeTo(bytes);
        return entry.with(bytes.flip());
    }

    private static Entry<PlayRow> entry(int user, int offset, String text) {
        var play = new Play(new UUID(0, user), Play.EARLIEST.plusSeconds(offset), text, "P", text, 1, 2, null, offset);
        var row = PlayRow.of(play, offset % 5 == 0, offset * 3L);
        return new Entry<>(
                new Span(Topic.PLAYS, 0, 1, 0), offset, offset * 2L, row.writeTime(), Spool.heapBytes(row), row);
    }
}
