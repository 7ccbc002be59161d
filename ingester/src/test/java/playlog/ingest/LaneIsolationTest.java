package playlog.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import playlog.kafka.Topic;
import playlog.model.Erase;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.User;

class LaneIsolationTest {
    /** A lane, and the statement that each of its records leads to. */
    enum Kind {
        PLAYS(Topic.PLAYS, "INSERT tracks_by_user"),
        ERASES(Topic.PLAYS, "DELETE users"),
        PROFILES(Topic.USERS, "INSERT users"),
        CATALOG(Topic.CATALOG, "INSERT performers"),
        DEAD_LETTERS(Topic.PLAYS, "none");

        final Topic topic;
        final String statement;

        Kind(Topic topic, String statement) {
            this.topic = topic;
            this.statement = statement;
        }

        void publish(PipelineFixture pipeline, int count) {
            for (int i = 0; i < count; i++) {
                UUID user = new UUID(0, i);
                switch (this) {
                    case PLAYS -> pipeline.publish(new Play(user, play("X").key()));
                    case ERASES -> pipeline.publish(new Erase(user));
                    case PROFILES -> pipeline.publish(new User(user, "Kim"));
                    case CATALOG -> pipeline.publish(new Performer("Band " + i, null, null, null, null, null));
                    case DEAD_LETTERS -> pipeline.publish(topic, "{".getBytes(UTF_8));
                }
            }
        }

        int written(PipelineFixture pipeline) {
            return this == DEAD_LETTERS
                    ? pipeline.deadLetters.size()
                    : pipeline.cassandra.ran(statement).size();
        }

        void block(PipelineFixture pipeline) {
            pipeline.cassandra.blocked = this == ERASES ? "DELETE" : statement;
            if (this == DEAD_LETTERS) {
                pipeline.deadLetterTopic = new CompletableFuture<>();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBlockedLaneBlocksNoOtherAndHoldsItsTopicsCommit(Kind blocked) throws Exception {
        try (var pipeline = new PipelineFixture(32, null)) {
            blocked.block(pipeline);
            // More requests than the limit allows, but for dead letters, of which fewer fit their lane.
            int backlog = blocked == Kind.DEAD_LETTERS ? 50 : blocked == Kind.ERASES ? 20 : 500;
            blocked.publish(pipeline, backlog);

            for (Kind other : EnumSet.complementOf(EnumSet.of(blocked))) {
                other.publish(pipeline, 1);
                await().alias(other.name()).until(() -> other.written(pipeline) == 1);
            }
            assertThat(blocked.written(pipeline)).isZero();
            assertThat(pipeline.committed(blocked.topic)).isZero();

            pipeline.cassandra.unblock();
            pipeline.deadLetterTopic.complete(null);
            pipeline.awaitCommitted();
            assertThat(blocked.written(pipeline)).isEqualTo(backlog);
        }
    }

    @Test
    void aFullLanePausesOnlyItsOwnTopic() throws Exception {
        try (var pipeline = new PipelineFixture(32, null)) {
            Kind.CATALOG.block(pipeline);
            Kind.CATALOG.publish(pipeline, 2_000);
            await().until(() -> pipeline.consumer.paused().equals(Set.of(PipelineFixture.partition(Topic.CATALOG))));

            Kind.PLAYS.publish(pipeline, 1);
            await().until(() -> pipeline.committed(Topic.PLAYS) == 1);
            assertThat(pipeline.consumer.position(PipelineFixture.partition(Topic.CATALOG)))
                    .isLessThan(500);

            pipeline.cassandra.unblock();
            pipeline.awaitCommitted();
        }
    }

    @Test
    void withOneRequestAtATimeStuckDeadLettersStopNoPlays() throws Exception {
        try (var pipeline = new PipelineFixture(1, null)) {
            Kind.DEAD_LETTERS.block(pipeline);
            pipeline.cassandra.failure = statement ->
                    statement.contains("Refused") ? new InvalidQueryException(null, "oversized mutation") : null;
            Kind.DEAD_LETTERS.publish(pipeline, 1);
            pipeline.publish(play("Refused"));

            Kind.PLAYS.publish(pipeline, 1_000);

            await().until(() -> Kind.PLAYS.written(pipeline) >= 1_000);
            assertThat(pipeline.committed(Topic.PLAYS)).isZero();
        }
    }

    @Test
    void aBacklogOfPlaysIsWrittenWhenAnotherLanePausesItsTopic() throws Exception {
        try (var pipeline = new PipelineFixture(32, null)) {
            Kind.DEAD_LETTERS.block(pipeline);
            // One poll, which leaves the partition far behind.
            synchronized (pipeline.consumer) {
                pipeline.consumer.setMaxPollRecords(1_000);
                pipeline.consumer.updateEndOffsets(Map.of(PipelineFixture.partition(Topic.PLAYS), 1_000_000L));
                Kind.PLAYS.publish(pipeline, 300);
                Kind.DEAD_LETTERS.publish(pipeline, 300);
            }

            await().until(() -> Kind.PLAYS.written(pipeline) == 300);
        }
    }

    private static Play play(String title) {
        return new Play(new UUID(0, 1), new PlayKey(Instant.parse("2026-05-01T10:00:00Z"), title, "", "", 0, 0));
    }
}
