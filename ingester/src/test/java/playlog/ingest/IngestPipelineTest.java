package playlog.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.cassandra.plays.Retention;
import playlog.format.json.JsonEventWriter;
import playlog.ingest.deadletter.DeadLetter;
import playlog.ingest.deadletter.RefusedRow;
import playlog.ingest.deadletter.RejectedRecord;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.User;

class IngestPipelineTest {
    private static final String PLAYS = "INSERT tracks_by_user";
    private static final String MONTHS = "INSERT months_by_user";

    @AutoClose
    private final PipelineFixture pipeline = new PipelineFixture(32, Retention.LONGEST);

    private final FakeCassandra cassandra = pipeline.cassandra;

    @Test
    void aCommitStopsAtTheFirstRecordThatIsNotStored() {
        pipeline.publish(play("One"));
        pipeline.awaitCommitted();
        cassandra.blocked = "DELETE";
        pipeline.publish(new Delete(play("One")));
        await().until(() -> consumed() == 2);
        pipeline.publish(play("Two"));
        pipeline.publish(new User(new UUID(0, 1), "Kim"));

        await().until(() -> cassandra.ran(PLAYS).size() == 2 && pipeline.committed(Topic.USERS) == 1);
        assertThat(pipeline.committed(Topic.PLAYS)).isOne();
        cassandra.unblock();
        pipeline.awaitCommitted();
    }

    @Test
    void stoppingWritesAndCommitsWhatWasRead() {
        cassandra.blocked = PLAYS;
        pipeline.publish(play("One"));
        await().until(() -> consumed() == 1);

        pipeline.stop();
        await().until(() -> pipeline.consumer.paused().size() == Topic.inputs().size());
        cassandra.unblock();

        await().until(pipeline.consumer::closed);
        assertThat(pipeline.committed(Topic.PLAYS)).isOne();
    }

    @Test
    void aPartitionThatLeftIsNeitherWrittenFurtherNorCommitted() {
        cassandra.blocked = "INSERT users";
        pipeline.publish(new User(new UUID(0, 1), "In flight"));
        await().until(() -> consumed() == 1);
        pipeline.publish(new User(new UUID(0, 2), "Waiting"));
        await().until(() -> consumed() == 2);

        pipeline.consumer.schedulePollTask(
                () -> pipeline.consumer.rebalance(List.of(PipelineFixture.partition(Topic.PLAYS))));
        await().until(() -> pipeline.consumer.assignment().size() == 1);
        cassandra.unblock();
        pipeline.publish(play("One"));

        await().until(() -> pipeline.committed(Topic.PLAYS) == 1);
        assertThat(cassandra.ran("INSERT users")).singleElement().asString().contains("In flight");
        assertThat(pipeline.committed(Topic.USERS)).isZero();
    }

    @Test
    void aFailedWriteIsRetriedAndMakesNoDeadLetter() {
        var failures = new AtomicInteger(2);
        cassandra.failure = statement -> statement.startsWith(PLAYS) && failures.getAndDecrement() > 0
                ? new InvalidQueryException(null, "table tracks_by_user does not exist")
                : null;

        pipeline.publish(play("One"));

        pipeline.awaitCommitted();
        assertThat(cassandra.ran(PLAYS)).hasSize(1);
        assertThat(pipeline.meters
                        .counter("playlog.write.retries", "cause", "schema")
                        .count())
                .isEqualTo(2);
        assertThat(pipeline.deadLetters).isEmpty();
    }

    @Test
    void aRefusedRowIsCommittedOnlyAsADeadLetterAndItsNeighboursAreStored() {
        pipeline.deadLetterTopic = new CompletableFuture<>();
        cassandra.failure = statement ->
                statement.contains("Track 7") ? new InvalidQueryException(null, "oversized mutation") : null;
        IntStream.range(0, 10).forEach(i -> pipeline.publish(play("Track " + i)));
        await().until(() -> cassandra.ran(PLAYS).size() == 9);
        pipeline.publish(new User(new UUID(0, 1), "Kim"));
        await().until(() -> pipeline.committed(Topic.USERS) == 1);
        assertThat(pipeline.committed(Topic.PLAYS)).isLessThanOrEqualTo(7);

        pipeline.deadLetterTopic.complete(null);

        pipeline.awaitCommitted();
        assertThat(pipeline.deadLetters).singleElement().satisfies(letter -> {
            assertThat(letter.offset()).isEqualTo(7);
            assertThat(letter.content()).isEqualTo(new RefusedRow("oversized mutation"));
        });
    }

    @Test
    void aMonthIsIndexedWithItsFirstPlayAndNotForADelete() {
        pipeline.publish(new Delete(play("One")));
        pipeline.awaitCommitted();
        assertThat(cassandra.ran(MONTHS)).isEmpty();

        pipeline.publish(play("One"));
        pipeline.awaitCommitted();
        pipeline.publish(play("Two"));
        pipeline.awaitCommitted();

        assertThat(cassandra.ran(MONTHS)).hasSize(1);
    }

    @Test
    void anAlbumsStaleCopiesAndNamesGoBeforeItsOwnRowChanges() {
        cassandra.rows = Map.of("albums_by_title", List.of(List.of("Tide", 1999, "Old Band", "Rock", List.of(), 1L)));

        pipeline.publish(new Album("Tide", 1999, "New Band", "Rock"));

        pipeline.awaitCommitted();
        assertThat(cassandra.ran("DELETE")).hasSize(2).allMatch(statement -> statement.contains("Old Band"));
        assertThat(String.join("\n", cassandra.log))
                .containsSubsequence(
                        "DELETE albums_by_performer",
                        "INSERT catalog_removals",
                        "DELETE names",
                        "INSERT albums_by_title Tide 1999 New Band",
                        "INSERT names");
    }

    @Test
    void anExpiredPlayIsCommittedWithoutAWrite() {
        pipeline.publish(new Play(new UUID(0, 1), new PlayKey(Play.EARLIEST, "Old", "", "", 0, 0)));

        pipeline.awaitCommitted();
        assertThat(cassandra.log).isEmpty();
        assertThat(pipeline.meters.counter("playlog.records.expired").count()).isOne();
    }

    @Test
    void aBrokenRecordIsADeadLetterThatNamesItsField() {
        pipeline.publish(Topic.USERS, "{\"id\":\"7\",\"name\":\"Kim\"}".getBytes(UTF_8));

        pipeline.awaitCommitted();
        assertThat(((RejectedRecord) pipeline.deadLetters.get(0).content()).subject())
                .isEqualTo("id");
        assertThat(cassandra.log).isEmpty();
    }

    @Test
    void aRetriedLetterOfAnyAgeKeepsItsFirstWriteTime() {
        byte[] profile = JsonEventWriter.toJson(new User(new UUID(0, 1), "Kim"));
        String aYearAgo = Long.toString(
                (PipelineFixture.APPENDED_AT - Duration.ofDays(365).toMillis()) * 1000);

        pipeline.publish(Topic.USERS, profile, DeadLetter.WRITE_TIME, aYearAgo);

        pipeline.awaitCommitted();
        assertThat(cassandra.log).singleElement().asString().endsWith(aYearAgo);
    }

    private double consumed() {
        return pipeline.meters.get("playlog.records.consumed").counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    private static Play play(String title) {
        return new Play(new UUID(0, 1), new PlayKey(Instant.parse("2026-05-01T10:00:00Z"), title, "", "", 0, 0));
    }
}
