package playlog.ingest.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.Input;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.offsets.PendingFetch;
import playlog.kafka.Topic;
import playlog.model.Play;
import playlog.model.PlayKey;

class PlayBufferTest {
    private PlayBuffer buffer = new PlayBuffer(64 << 20, 32);
    private int users;

    @Test
    void aBackfillIsWrittenInWholeMonthsWithoutFillingMemory() {
        addUsers(4, 1_000);
        assertThat(take(true)).isNull();

        addUsers(1, 1_000);
        assertThat(take(true)).hasSize(3_000);
        assertThat(buffer.isFull()).isFalse();

        addUsers(15, 1_000);
        assertThat(buffer.isFull()).isTrue();
    }

    @Test
    void livePlaysBesideABackfillAreNotHeldBack() {
        addUsers(1_000, 1);
        addUsers(4, 1_000);

        assertThat(take(true)).hasSize(3_000);
    }

    @Test
    void aFewHeavyListenersDoNotCutTheGatheringOfTheOthersShort() {
        addUsers(20, 1_000);
        addUsers(10_000, 3);

        assertThat(buffer.isFull()).isFalse();
        assertThat(take(true)).isNull();
        assertThat(take(false)).isNotEmpty();
    }

    @Test
    void aBacklogGathersUntilThreeQuartersOfTheLimitAndIsFullAtIt() {
        buffer = new PlayBuffer(100 * 100, 32);
        addUsers(74, 1);
        assertThat(take(true)).isNull();
        addUsers(1, 1);
        var batch = take(true);
        assertThat(batch).hasSize(75);

        addUsers(25, 1);
        assertThat(buffer.isFull()).as("with the batch in flight").isTrue();
        buffer.release(batch);
        assertThat(buffer.isFull()).isFalse();
    }

    @Test
    void rowsInFlightAreBounded() {
        buffer = new PlayBuffer(64 << 20, 4);
        addUsers(3_000, 1);
        var batch = take(false);

        assertThat(batch).hasSize(1_024);
        assertThat(take(false)).isNull();
        buffer.release(batch);
        assertThat(take(false)).hasSize(1_024);
    }

    private List<PendingRecord<EncodedPlay>> take(boolean moreComing) {
        buffer.expectMore(moreComing);
        return buffer.take();
    }

    private void addUsers(int count, int playsEach) {
        for (int i = 0; i < count; i++) {
            var row = EncodedPlay.of(
                    new Play(new UUID(0, users++), new PlayKey(Play.EARLIEST, "X", "", "", 0, 0)), false, 1);
            Collections.nCopies(
                            playsEach,
                            new PendingRecord<>(
                                    new PendingFetch(new Input("plays", Topic.PLAYS), 0, 0), 0, 0, 1, 100, row))
                    .forEach(buffer::add);
        }
    }
}
