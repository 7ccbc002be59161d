package playlog.ingest.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.offsets.PendingFetch;
import playlog.kafka.Topic;
import playlog.model.Play;
import playlog.model.PlayKey;

class PlayLaneTest {
    private final PlayLane lane = new PlayLane(32);
    private int users;

    @Test
    void aBackfillIsWrittenInWholeMonthsWithoutFillingMemory() {
        addUsers(4, 1_000);
        assertThat(lane.take(true)).isNull();

        addUsers(1, 1_000);
        assertThat(lane.take(true)).hasSize(3_000);
        assertThat(lane.isAmple()).isFalse();

        addUsers(15, 1_000);
        assertThat(lane.isAmple()).isTrue();
    }

    @Test
    void livePlaysBesideABackfillAreNotHeldBack() {
        addUsers(1_000, 1);
        addUsers(4, 1_000);

        assertThat(lane.take(true)).hasSize(3_000);
    }

    @Test
    void aFewHeavyListenersDoNotCutTheGatheringOfTheOthersShort() {
        addUsers(20, 1_000);
        addUsers(10_000, 3);

        assertThat(lane.isAmple()).isFalse();
        assertThat(lane.take(true)).isNull();
        assertThat(lane.take(false)).isNotEmpty();
    }

    private void addUsers(int count, int playsEach) {
        for (int i = 0; i < count; i++) {
            var row = EncodedPlay.of(
                    new Play(new UUID(0, users++), new PlayKey(Play.EARLIEST, "X", "", "", 0, 0)), false, 1);
            lane.addAll(Collections.nCopies(
                    playsEach, new PendingRecord<>(new PendingFetch(Topic.PLAYS, 0, 1, 0), 0, 0, 1, 0, row)));
        }
    }
}
