package playlog.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.app.local.LocalKafka;
import playlog.cassandra.schema.Migrations;
import playlog.cassandra.schema.UserIdSetting;
import playlog.fixture.ApiClient;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.DevInstance;
import playlog.fixture.PastRelease;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.format.UserIdType;
import playlog.kafka.Topic;

/** An earlier release's {@code dev} writes a data folder, and this release's opens it. */
@EnabledIfSystemProperty(named = "faults", matches = "short|long", disabledReason = "It builds an earlier release")
class UpgradeIT {
    private static final UUID JOE = new UUID(1, 1);
    private static final UUID ERASED = new UUID(2, 2);
    private static final UUID OFFLINE = new UUID(3, 3);

    private static final String USERS = """
            {"id":"$joe","name":"Joe"}
            {"id":"$erased","name":"Erased"}
            """;
    private static final String CATALOG = """
            {"type":"performer","name":"Pink Floyd","kind":"band","country":"England","founded":1965}
            {"type":"performer","name":"Dvořák","kind":"musician","born":1841,"died":1904}
            {"type":"album","title":"Meddle","year":1971,"performer":"Pink Floyd","genre":"Rock"}
            {"type":"album","title":"Animals","year":1977,"performer":"Pink Floyd","genre":"Rock"}
            {"type":"album","title":"Relics","year":1971,"performer":"Pink Floyd"}
            {"type":"track","album_title":"Meddle","album_year":1971,"number":3,"title":"Fearless"}
            {"type":"track","album_title":"Meddle","album_year":1971,"number":6,"title":"Echoes","length":1412}
            """;
    private static final String PLAYS = """
            {"user_id":"$joe","timestamp":"2023-11-30T23:59:59.999Z","title":"Bare"}
            {"user_id":"$joe","timestamp":"2024-01-05T10:00:00Z","title":"Humoreska","performer":"Dvořák","length":200}
            {"user_id":"$joe","timestamp":"2024-03-10T12:00:00Z","title":"Tied A"}
            {"user_id":"$joe","timestamp":"2024-03-10T12:00:00Z","title":"Tied B","played_ms":0}
            {"user_id":"$joe","timestamp":"2024-03-11T12:00:00Z","title":"Echoes","performer":"Pink Floyd","album_title":"Meddle","album_year":1971,"number":6,"length":1412,"played_ms":900000}
            {"user_id":"$joe","timestamp":"2024-03-12T12:00:00Z","title":"Deleted"}
            {"user_id":"$erased","timestamp":"2024-02-01T00:00:00Z","title":"Erased"}
            {"user_id":"$joe","timestamp":"2024-03-13T12:00:00Z"}
            """;
    private static final String REMOVALS = """
            {"type":"delete","user_id":"$joe","timestamp":"2024-03-12T12:00:00Z","title":"Deleted"}
            {"type":"erase","user_id":"$erased"}
            """;
    private static final String BACKLOG = """
            {"user_id":"$offline","timestamp":"2024-04-01T00:00:00Z","title":"Backlog"}
            """;
    private static final String AFTER_UPGRADE = """
            {"user_id":"$joe","timestamp":"2024-05-01T00:00:00Z","title":"New","track_id":7,"attributes":{"device":"car"}}
            {"type":"delete","user_id":"$joe","timestamp":"2024-03-10T12:00:00Z","title":"Tied A"}
            """;

    private static final Map<String, Integer> ROW_COUNTS = Map.of(
            "performers", 2,
            "albums_by_performer", 3,
            "albums_by_title", 3,
            "albums_by_genre", 2,
            "tracks_by_title", 2,
            "tracks_by_album", 3, // Two tracks, and the static genre of an album without any.
            "users", 1,
            "tracks_by_user", 5,
            "months_by_user", 4);

    /** The first page of the plays ends between the tied ones, and later ones cross months. */
    private static final List<String> PAGED =
            List.of(ApiClient.plays(JOE) + "?limit=2", "/v1/albums?performer=Pink+Floyd&limit=1");

    private static final List<String> UNPAGED = List.of(
            "/v1/users/" + JOE,
            "/v1/users/" + JOE + "/summary?month=2024-03",
            ApiClient.plays(JOE),
            ApiClient.plays(ERASED),
            "/v1/performers?name=Pink+Floyd",
            "/v1/albums?title=Relics",
            "/v1/albums?genre=Rock",
            "/v1/tracks?title=Echoes",
            "/v1/tracks?album_title=Meddle&album_year=1971");

    private final DevInstance dev = new DevInstance(ScratchFolders.folder("upgrade"));

    /** Rows by the query that selects the old release's columns, and answers by request. */
    private record Snapshot(Map<String, List<String>> rows, Map<String, JsonNode> answers, JsonNode deadLetter) {}

    @ParameterizedTest
    @ValueSource(strings = "f024d4584120624a5f54477a7189b0925d2af19f")
    void keepsTheRowsCommitsCursorsAndDeadLettersOf(String commit) throws IOException {
        Snapshot old = writeWith(PastRelease.launcher(commit));
        publishWhileNoIngesterRuns();

        try (RunningService api = dev.start(ChildProcess.PLAYLOG);
                Deployment clients = dev.clients()) {
            clients.awaitIngested();

            assertThat(clients.cql("SELECT MAX(version) FROM $keyspace.schema_versions")
                            .get(0)
                            .getInt(0))
                    .isEqualTo(Migrations.CURRENT.version());
            old.rows()
                    .forEach((query, rows) ->
                            assertThat(rows(clients, query)).as(query).containsExactlyInAnyOrderElementsOf(rows));
            old.answers()
                    .forEach((request, answer) -> assertThat(withoutAdditions(get(api, request), answer))
                            .as(request)
                            .isEqualTo(answer));
            assertThat(titles(api, OFFLINE)).containsExactly("Backlog");
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(clients.cql("SELECT id, type FROM $keyspace.removals"))
                            .extracting(row -> row.getUuid(0) + " " + row.getString(1))
                            .containsExactlyInAnyOrder(JOE + " delete", ERASED + " erase"));
            assertThat(UserIdSetting.read(clients.database())).isEqualTo(UserIdType.UUID);
            assertThat(clients.start("schema", "--user-ids=text").exit())
                    .as("a change of the kind of id")
                    .isOne();

            publish(clients, Topic.PLAYS, AFTER_UPGRADE);
            clients.awaitIngested();

            assertThat(titles(api, JOE)).containsExactly("New", "Echoes", "Tied B", "Humoreska", "Bare");
            assertThat(get(api, ApiClient.plays(JOE)).at("/plays/0").toString())
                    .endsWith("\"track_id\":\"7\",\"attributes\":{\"device\":\"car\"}}");
            assertThat(new RunningService(api.program(), dev.ingesterPort()).metric("playlog_records_consumed_total"))
                    .as("records consumed since the upgrade")
                    .isEqualTo((double) (BACKLOG + AFTER_UPGRADE).lines().count());
            assertThat(onlyDeadLetter(ChildProcess.PLAYLOG, clients).properties())
                    .containsAll(old.deadLetter().properties());
            searchesAndChangesTheCatalog(api, clients);
            api.stop();
        }
    }

    private static void searchesAndChangesTheCatalog(RunningService api, Deployment clients) {
        assertThat(search(api, "dvor", "pink", "r", "e", "f"))
                .containsExactly("Dvořák", "Pink Floyd", "Relics", "Rock", "Echoes", "Fearless");
        assertThat(get(api, "/v1/tracks?title=Echoes").at("/tracks/0/performer").asText())
                .isEqualTo("Pink Floyd");

        publish(clients, Topic.CATALOG, """
                {"type":"album","title":"Relics","year":1971,"deleted":true}
                {"type":"performer","name":"Dvořák","deleted":true}
                """);
        clients.awaitIngested();
        // As an ingester of the old release would, after the migration.
        clients.cql(
                "UPDATE $keyspace.tracks_by_album SET title = 'Free' WHERE album_title = 'Meddle' AND album_year = 1971 AND number = 3");
        clients.cql("DELETE FROM $keyspace.tracks_by_title WHERE title = 'Fearless'");
        clients.cql(
                "INSERT INTO $keyspace.tracks_by_title (title, album_year, album_title, number) VALUES ('Free', 1971, 'Meddle', 3)");
        clients.run("repair");
        assertThat(search(api, "dvor", "r", "f")).containsExactly("Rock", "Free");

        clients.cql("DROP TABLE $keyspace.names");
        clients.run("schema");
        assertThat(clients.cql("SELECT name FROM $keyspace.names"))
                .extracting(row -> row.getString(0))
                .containsExactlyInAnyOrder("Pink Floyd", "Meddle", "Animals", "Rock", "Echoes", "Free");
    }

    private static List<String> search(RunningService api, String... queries) {
        return Stream.of(queries)
                .flatMap(query -> get(api, "/v1/search?q=" + query).findValuesAsText("name").stream())
                .toList();
    }

    /** An answer may gain fields, at any depth. */
    private static JsonNode withoutAdditions(JsonNode answer, JsonNode old) {
        if (answer instanceof ObjectNode object) {
            object.retain(old.properties().stream().map(Map.Entry::getKey).toList());
            object.properties().forEach(field -> withoutAdditions(field.getValue(), old.get(field.getKey())));
        } else {
            IntStream.range(0, answer.size()).forEach(index -> withoutAdditions(answer.get(index), old.path(index)));
        }
        return answer;
    }

    private Snapshot writeWith(Path launcher) {
        try (RunningService api = dev.start(launcher);
                Deployment clients = dev.clients()) {
            publish(clients, Topic.USERS, USERS);
            publish(clients, Topic.CATALOG, CATALOG);
            publish(clients, Topic.PLAYS, PLAYS);
            clients.awaitIngested();
            publish(clients, Topic.PLAYS, REMOVALS);
            clients.awaitIngested();

            Snapshot snapshot = new Snapshot(tables(clients), answers(api), onlyDeadLetter(launcher, clients));
            assertThat(snapshot.deadLetter().path("reason").asText()).isEqualTo("title: is required");
            api.stop();
            return snapshot;
        }
    }

    /** An ingester that ignored the old commits and began at the topics' end would miss this record. */
    private void publishWhileNoIngesterRuns() {
        try (var kafka = new LocalKafka(dev.data().resolve("kafka"), dev.kafkaPort(), Map.of())) {
            TestServers.start(kafka);
            try (Deployment clients = dev.clients()) {
                publish(clients, Topic.PLAYS, BACKLOG);
            }
        }
    }

    private static Map<String, List<String>> tables(Deployment clients) {
        Map<String, List<String>> rowsByQuery = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (TableMetadata table : clients.database().metadata().getTables().values()) {
            String name = table.getName().asInternal();
            if (!name.equals("schema_versions")) {
                String columns = table.getColumns().keySet().stream()
                        .map(column -> column.asCql(true))
                        .collect(joining(", "));
                String query = "SELECT JSON %s FROM $keyspace.%s".formatted(columns, name);
                List<String> rows = rows(clients, query);
                rowsByQuery.put(query, rows);
                counts.put(name, rows.size());
            }
        }
        assertThat(counts).isEqualTo(ROW_COUNTS);
        return rowsByQuery;
    }

    /** Leaves out the backlog's rows, and the marker rows that each ingester keeps in {@code months_by_user}. */
    private static List<String> rows(Deployment clients, String query) {
        return clients.cql(query).stream()
                .map(row -> row.getString(0))
                .filter(row -> !row.contains(OFFLINE.toString()) && !row.contains("1970-01-01"))
                .toList();
    }

    /** The requests for later pages hold the old release's cursors. The answers do not, since cursors are opaque. */
    private static Map<String, JsonNode> answers(RunningService api) {
        Map<String, JsonNode> answers = new HashMap<>();
        UNPAGED.forEach(request -> answers.put(request, get(api, request)));
        for (String first : PAGED) {
            ObjectNode page = get(api, first);
            answers.put(first, page);
            for (int more = 0; more < 2; more++) {
                String request = first + "&cursor=" + page.remove("next_cursor").asText();
                page = get(api, request);
                answers.put(request, page);
            }
        }
        return answers;
    }

    private static JsonNode onlyDeadLetter(Path launcher, Deployment clients) {
        String listed = new ChildProcess(
                        clients.environment(), List.of(launcher.toString(), "dead-letters", "list", "--json"))
                .succeeds()
                .out();
        assertThat(listed).hasLineCount(1);
        return ApiClient.json(listed);
    }

    private static List<String> titles(RunningService api, UUID user) {
        return get(api, ApiClient.plays(user)).findValuesAsText("title");
    }

    private static ObjectNode get(RunningService api, String request) {
        var response = api.get(request);
        assertThat(response.statusCode()).as(response::body).isEqualTo(200);
        return (ObjectNode) ApiClient.json(response.body());
    }

    private static void publish(Deployment clients, Topic topic, String lines) {
        clients.broker()
                .publish(
                        topic,
                        lines.replace("$joe", JOE.toString())
                                .replace("$erased", ERASED.toString())
                                .replace("$offline", OFFLINE.toString())
                                .lines()
                                .toArray(String[]::new));
    }
}
