package playlog.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import playlog.cassandra.plays.Retention;
import playlog.ingest.source.Source;
import playlog.ingest.source.SourceFixture;
import playlog.kafka.Topic;
import playlog.model.Play;
import playlog.model.PlayKey;

class SourcePipelineTest {
    private static final String TOPIC = "playback";
    private static final String PLAYS = "INSERT tracks_by_user";
    private static final String SOURCE =
            "{topic: playback, format: avro, fields: {user_id: /user, timestamp: /at, title: /title}}";
    private static final String SCHEMA = """
        {"type": "record", "name": "Playback", "fields": [
          {"name": "user", "type": "string"}, {"name": "at", "type": "string"}, {"name": "title", "type": "string"}]}
        """;
    private final SourceFixture registry =
            new SourceFixture().register(1, "AVRO", SCHEMA).register(2, "AVRO", SCHEMA);

    @AutoClose
    private PipelineFixture pipeline;

    @Test
    void aRegistryOutageStallsOnlyTheRecordsOfAnUnknownSchema() {
        start(SOURCE);
        publish(1, "Known");
        pipeline.awaitCommitted();

        registry.down = true;
        publish(2, "Unknown");
        await().until(() -> stalled("registry"));
        publish(1, "Later");
        await().until(() -> pipeline.cassandra.ran(PLAYS).size() == 2);
        assertThat(pipeline.committed(TOPIC)).isOne();

        registry.down = false;
        pipeline.awaitCommitted();
        assertThat(pipeline.cassandra.ran(PLAYS)).hasSize(3).last().asString().contains("Unknown");
        assertThat(pipeline.deadLetters).isEmpty();
        await().until(() -> !stalled("registry"));
    }

    @Test
    void aSchemaThatTheRegistryLacksMakesADeadLetter() {
        start(SOURCE);
        publish(3, "Lost");
        pipeline.awaitCommitted();
        assertThat(pipeline.deadLetters).hasSize(1);
    }

    @Test
    void aWrongMappingPausesItsSourceAndNoOtherTopic() {
        start(SOURCE.replace("/at", "/typo"));
        IntStream.range(0, 3_000).forEach(i -> publish(1, "Track " + i));
        await().until(() -> stalled("mapping") && pipeline.consumer.paused().contains(new TopicPartition(TOPIC, 0)));
        pipeline.publish(new Play(new UUID(0, 1), new PlayKey(SourceFixture.NOW, "Own", "", "", 0, 0)));
        await().until(() -> pipeline.committed(Topic.PLAYS) == 1 && pipeline.committed(TOPIC) == 0);
        assertThat(pipeline.deadLetters).hasSizeLessThan(1_000);
    }

    @Test
    void badRecordsAfterGoodOnesAreOnlyDeadLetters() {
        start(SOURCE);
        IntStream.range(0, 60).forEach(i -> publish(1, "Track " + i));
        pipeline.awaitCommitted();
        IntStream.range(0, 1_500).forEach(_ -> publish(1, ""));
        pipeline.awaitCommitted();
        assertThat(pipeline.deadLetters).hasSize(1_500);
    }

    private void start(String source) {
        pipeline = new PipelineFixture(32, Retention.LONGEST, new Source(registry.reader(source)));
    }

    /** Avro writes a short text as twice its length, then its bytes. */
    private void publish(int schema, String title) {
        String payload = Stream.of("kim", "2026-06-01T00:00:00Z", title)
                .map(text -> (char) (2 * text.length()) + text)
                .collect(joining());
        pipeline.publish(TOPIC, SourceFixture.framed(schema, payload.getBytes(UTF_8)));
    }

    private boolean stalled(String cause) {
        return pipeline.meters
                        .get("playlog.source.stalled")
                        .tag("cause", cause)
                        .gauge()
                        .value()
                == 1;
    }
}
