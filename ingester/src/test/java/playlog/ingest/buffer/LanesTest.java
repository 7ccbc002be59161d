package playlog.ingest.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.decode.DecodedRecords;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.decode.RecordDecoder;
import playlog.ingest.offsets.PendingFetch;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.Play;
import playlog.model.PlayKey;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class LanesTest {
    private static final EncodedPlay ROW =
            EncodedPlay.of(new Play(new UUID(0, 0), new PlayKey(Play.EARLIEST, "X", "", "", 0, 0)), false, 1);

    private final Lanes lanes = new Lanes(new BufferBudget(10L * PagedRowBuffer.heapBytes(ROW)), 32);
    private final AtomicInteger polls = new AtomicInteger();
    private boolean behind;

    @Test
    void readsOnlyWhileThereIsRoomAndGathersWhatWaits() {
        var batches = lanes.coalesce(endless(LanesTest::addPlay));

        StepVerifier.create(batches, 0)
                .then(() -> assertThat(polls).hasValue(10))
                .thenRequest(1)
                .assertNext(batch -> {
                    assertThat(batch.entries()).hasSize(10);
                    assertThat(polls).hasValue(10);
                    lanes.release(batch);
                })
                .then(() -> assertThat(polls).hasValue(20))
                .thenCancel()
                .verify(Duration.ofSeconds(30));
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 8"})
    void playsWaitForOthersOnlyWhenThereIsABacklog(boolean backlog, int firstBatch) {
        behind = backlog;

        DecodedRecords first = lanes.coalesce(endless(LanesTest::addPlay)).blockFirst(Duration.ofSeconds(30));

        assertThat(first.entries()).hasSize(firstBatch);
    }

    @Test
    void rowsUnderWayAreBoundedToo() {
        var batches = new ArrayList<DecodedRecords>();
        var narrow = new Lanes(new BufferBudget(1 << 20), 4);
        narrow.coalesce(endless(poll -> poll.plays().entries().addAll(Collections.nCopies(512, entry(ROW)))))
                .subscribe(batches::add);
        assertThat(batches).hasSize(2);

        narrow.release(batches.get(0));

        assertThat(batches).hasSize(3);
    }

    @Test
    void aCatalogBatchWaitsForTheOneBeforeIt() {
        var batches = new ArrayList<DecodedRecords>();
        lanes.coalesce(endless(poll -> poll.catalog().entries().add(entry(new Album("A", 1999, "B", null)))))
                .subscribe(batches::add);
        assertThat(batches).hasSize(1);

        lanes.release(batches.get(0));

        assertThat(batches).extracting(batch -> batch.entries().size()).containsExactly(1, 9);
    }

    private Flux<RecordDecoder.Decoded> endless(Consumer<RecordDecoder.Decoded> fill) {
        return Flux.generate(sink -> {
            var poll = new RecordDecoder.Decoded(behind);
            fill.accept(poll);
            polls.incrementAndGet();
            sink.next(poll);
        });
    }

    private static void addPlay(RecordDecoder.Decoded poll) {
        poll.plays().entries().add(entry(ROW));
    }

    private static <T> PendingRecord<T> entry(T content) {
        return new PendingRecord<>(
                new PendingFetch(Topic.PLAYS, 0, 1, 0), 0, 0, 0, PagedRowBuffer.heapBytes(ROW), content);
    }
}
