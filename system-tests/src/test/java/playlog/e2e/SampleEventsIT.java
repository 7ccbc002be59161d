package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.ExternalTools;
import playlog.fixture.KafkaFixture;
import playlog.fixture.Samples;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.kafka.Topic;

/** The sample events, sent and read with the tools a user would reach for: kcat and curl. */
class SampleEventsIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Deployment deployment = Deployment.shared();

    @Test
    void theSampleUsersAndPlaysComeBackAsSent() throws IOException {
        // Users of this test's own, since other tests publish the same samples.
        String prefix = UUID.randomUUID().toString().substring(0, 8);
        List<JsonNode> users = publish(Topic.USERS, sample("users.jsonl", prefix));
        List<JsonNode> plays = publish(Topic.PLAYS, sample("plays.jsonl", prefix));
        deployment.awaitIngested();

        for (JsonNode user : users) {
            String id = user.get("id").asText();
            List<JsonNode> own = plays.stream()
                    .filter(play -> play.get("user_id").asText().equals(id))
                    .sorted(Comparator.comparing((JsonNode play) ->
                                    Instant.parse(play.get("timestamp").asText()))
                            .reversed())
                    .<JsonNode>map(play -> play.<ObjectNode>deepCopy().without("user_id"))
                    .toList();
            assertThat(curl("/v1/users/" + id)).isEqualTo(user);
            assertThat(curl("/v1/users/" + id + "/plays").get("plays"))
                    .isNotEmpty()
                    .containsExactlyElementsOf(own);
        }
        assertThat(curl("/v1/users/" + users.get(0).get("id").asText() + "/plays?month=2020-09")
                        .findValuesAsText("title"))
                .containsExactly("Time", "Come Together", "Johnny B. Goode", "Hey Jude");
    }

    @Test
    void everyEventCaseHasItsStatedResult() throws IOException {
        var cases = new LinkedHashMap<String, JsonNode>();
        for (String line : Files.readAllLines(Samples.file("event-cases.jsonl"))) {
            cases.put(UUID.randomUUID().toString(), JSON.readTree(line));
        }
        kcat(
                Topic.PLAYS,
                cases.entrySet().stream()
                        .map(each -> each.getKey() + "|"
                                + each.getValue().get("record").asText().replace("$USER", each.getKey()))
                        .toList(),
                "-K|");
        deployment.awaitIngested();

        var letters = deployment.broker().deadLetters();
        for (var each : cases.entrySet()) {
            JsonNode expected = each.getValue();
            JsonNode stored = curl("/v1/users/" + each.getKey() + "/plays").get("plays");
            var reasons = letters.stream()
                    .filter(letter -> Arrays.equals(letter.key(), each.getKey().getBytes(UTF_8)))
                    .map(letter -> KafkaFixture.header(letter, "playlog.reason"));
            if (expected.has("stored")) {
                assertThat(stored).as(expected.get("case").asText()).containsExactly(expected.get("stored"));
                assertThat(reasons).isEmpty();
            } else {
                assertThat(stored).as(expected.get("case").asText()).isEmpty();
                assertThat(reasons)
                        .singleElement()
                        .asString()
                        .contains(expected.get("dead_letter_names").asText());
            }
        }
    }

    private static List<String> sample(String name, String prefix) throws IOException {
        return Files.readAllLines(Samples.file(name)).stream()
                .map(line -> line.replaceFirst("id\": \"\\p{XDigit}{8}", "id\": \"" + prefix))
                .toList();
    }

    private List<JsonNode> publish(Topic topic, List<String> lines) throws IOException {
        kcat(topic, lines);
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(String.join("\n", lines))
                .readAll();
    }

    private void kcat(Topic topic, List<String> lines, String... options) throws IOException {
        Path file = Files.write(ScratchFolders.folder("events").resolve("lines"), lines);
        var command = new ArrayList<>(List.of(
                ExternalTools.program("kcat").toString(),
                "-P",
                "-b",
                TestServers.shared().kafka(),
                "-t",
                deployment.topic(topic)));
        command.addAll(List.of(options));
        command.addAll(List.of("-l", file.toString()));
        new ChildProcess(Map.of(), command).succeeds();
    }

    private JsonNode curl(String path) throws IOException {
        return JSON.readTree(new ChildProcess(
                        Map.of(), List.of("curl", "-sSf", deployment.api().url() + path))
                .succeeds()
                .out());
    }
}
