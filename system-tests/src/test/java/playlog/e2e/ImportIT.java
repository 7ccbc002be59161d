package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.Samples;
import playlog.fixture.ScratchFolders;
import playlog.format.json.JsonEventWriter;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.User;

/** Import, export and erase, through Kafka and back out of the API. */
class ImportIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String[] NDJSON = {"Accept", "application/x-ndjson"};

    private final UUID user = UUID.randomUUID();

    @Test
    void exportEraseAndImportGiveBackTheSameHistory() throws IOException {
        Deployment playlog = Deployment.shared();
        List<Event> events = new ArrayList<>(List.of(new User(user, "Kim")));
        for (int i = 0; i < 3000; i++) {
            Instant start = Instant.parse("2023-12-20T00:00:00.007Z").plus(i / 2 * 41L, MINUTES);
            events.add(
                    i % 2 == 0
                            ? new Play(user, new PlayKey(start, "\"Zoë\"\n🎵 " + i, "AC/DC", "1999", 1999, 3))
                                    .withLength(185)
                                    .withPlayedMs(0)
                            : new Play(user, new PlayKey(start, "1979", "", "", 0, 0)));
        }
        playlog.store(events);
        String exported = export(user);
        assertThat(exported).hasLineCount(3000);

        playlog.start("erase", user.toString()).succeeds();
        playlog.awaitIngested();
        assertThat(export(user)).isEmpty();
        assertThat(playlog.api().get("/v1/users/" + user).statusCode()).isEqualTo(404);

        ChildProcess imported = playlog.start("import", "-", "--json");
        try (var input = imported.process().getOutputStream()) {
            input.write(exported.getBytes(UTF_8));
        }
        assertThat(imported.succeeds().out())
                .startsWith("{\"read\":3000,\"published\":3000,\"duplicates\":0,\"skipped\":0,");
        playlog.awaitIngested();
        assertThat(export(user)).isEqualTo(exported);
    }

    @Test
    void anEventFileTakesEffectInItsOwnOrderAcrossTopics() throws IOException {
        Deployment playlog = Deployment.shared();
        UUID leaver = UUID.randomUUID();
        Play kept = new Play(user, new PlayKey(Play.EARLIEST, "Kept", "", "", 0, 0));
        Play erased = new Play(user, new PlayKey(Play.EARLIEST, "Erased", "", "", 0, 0));
        List<Event> events = List.of(
                new User(user, "Kim"),
                kept,
                erased,
                new Erase(user),
                new User(user, "Kim"),
                kept,
                new Delete(kept),
                kept,
                new User(leaver, "Lee"),
                new Erase(leaver));

        playlog.start("import", file(events.stream().map(ImportIT::line).collect(joining())))
                .succeeds();
        playlog.awaitIngested();

        assertThat(export(user)).isEqualTo(line(kept));
        assertThat(playlog.api().get("/v1/users/" + user).body()).contains("Kim");
        assertThat(playlog.api().get("/v1/users/" + leaver).statusCode()).isEqualTo(404);
    }

    @Test
    void deletingWhatAnImportPrintsUndoesItAndSparesOtherPlays() throws IOException {
        Deployment playlog = Deployment.shared();
        String history = """
                [{"ts": "2022-03-01T12:00:00Z", "ms_played": 60000, "master_metadata_track_name": "Ebb",
                  "offline": %s, "offline_timestamp": 1646038800}]""";
        String withTimeOfSync = file(history.formatted(false));
        Play other = new Play(user, new PlayKey(Instant.parse("2022-03-01T11:59:00Z"), "Flow", "", "", 0, 0));
        playlog.store(List.of(other));
        playlog.start("import", withTimeOfSync, "--user=" + user).succeeds();

        String printed = playlog.start("import", withTimeOfSync, "--user=" + user, "--print")
                .succeeds()
                .out();
        String deletes =
                ((ObjectNode) JSON.readTree(printed)).put("type", "delete").toString();
        playlog.start("import", file(deletes), file(history.formatted(true)), "--user=" + user)
                .succeeds();
        playlog.awaitIngested();

        Play offline = new Play(user, new PlayKey(Instant.parse("2022-02-28T09:00:00Z"), "Ebb", "", "", 0, 0))
                .withPlayedMs(60000);
        assertThat(export(user)).isEqualTo(line(other) + line(offline));
    }

    @Test
    void aFileCutShortFailsAndSaysWhatWasPublished() throws IOException {
        Deployment playlog = Deployment.shared();
        String whole = line(new Play(user, new PlayKey(Play.EARLIEST, "Ebb", "", "", 0, 0)));

        ChildProcess imported = playlog.start("import", file(whole + whole.substring(0, 30)));

        assertThat(imported.exit()).isEqualTo(1);
        assertThat(imported.err()).hasLineCount(1).contains("line 2", "cut short", "before that: 1 event");
        playlog.awaitIngested();
        assertThat(export(user)).isEqualTo(whole);
    }

    @Test
    void onlyADryRunDoesWithoutTheBroker() throws IOException {
        var nowhere = Map.of(
                "KAFKA_BOOTSTRAP_SERVERS",
                "127.0.0.1:" + Ports.free(),
                "PLAYLOG_KAFKA_CONFIG",
                file("default.api.timeout.ms=500\nrequest.timeout.ms=500\n"));
        String history = file("time,artist,track\n1700000000,The Gulls,Ebb\n");

        try (ChildProcess dry = ChildProcess.playlog(nowhere, "import", history, "--user=" + user, "--dry-run");
                ChildProcess real = ChildProcess.playlog(nowhere, "import", history, "--user=" + user)) {
            assertThat(dry.succeeds().out()).contains("1 to publish");
            assertThat(real.exit()).isEqualTo(1);
            assertThat(real.err()).hasLineCount(1).contains("Kafka does not answer");
        }
    }

    @Test
    void aMillionPlaysAreToldFromTheirRepeatsInASmallHeap() throws IOException {
        ChildProcess imported = ChildProcess.playlog(
                Map.of("PLAYLOG_JAVA_OPTS", "-Xmx128m"), "import", "-", "--user=" + user, "--dry-run", "--json");
        try (var input = new PrintWriter(imported.process().getOutputStream(), false, UTF_8)) {
            input.println("uts,artist,track");
            for (int i = 0; i < 1_001_000; i++) {
                input.println(1_600_000_000 + i % 1_000_000 + ",The Gulls,Ebb");
            }
        }

        assertThat(imported.succeeds().out())
                .startsWith("{\"read\":1001000,\"published\":1000000,\"duplicates\":1000,\"skipped\":0,");
    }

    @Test
    void everySampleExportGivesItsPlays() throws IOException {
        Path exports = Samples.file("exports");
        record Expected(String file, int skipped, List<String> plays) {}
        List<Expected> samples = List.of(
                new Expected("endsong_0.json", 2, List.of("2019-01-31T23:57:40Z|Roads|Portishead|Dummy|200000")),
                new Expected(
                        "StreamingHistory_music_0.json",
                        0,
                        List.of(
                                "2021-06-30T23:57:55.500Z|Sinnerman|Nina Simone|4500",
                                "2021-06-30T23:57:32Z|Hoppípolla|Sigur Rós|268000",
                                "2021-06-30T23:57:29Z|Sinnerman|Nina Simone|31000")),
                new Expected(
                        "listenbrainz_sam_1720000000.zip",
                        0,
                        List.of(
                                "2024-11-01T22:43:20Z|Spoon|Can",
                                "2024-11-01T22:26:40Z|Paperhouse|Can|Tago Mago",
                                "2024-03-10T12:05:00Z|Soup|Can|Ege Bamyasi|5|632",
                                "2024-03-10T12:00:00Z|Vitamin C|Can|Ege Bamyasi|4|212")),
                new Expected(
                        "lastfm-headerless.csv",
                        2,
                        List.of(
                                "2010-04-05T11:59:00Z|Sunflower|Low|Things We Lost in the Fire",
                                "2010-04-05T11:59:00Z|Laser Beam|Low")),
                new Expected(
                        "lastfm-uts.csv",
                        0,
                        List.of(
                                "2010-04-05T11:59:54Z|Canada|Low|Trust",
                                "2010-04-05T11:55:00Z|September|Earth, Wind & Fire")),
                new Expected(
                        "recenttracks-sam.json",
                        1,
                        List.of("2010-04-05T11:59:54Z|Canada|Low|Trust", "2010-04-05T11:55:00Z|Words|Low")),
                new Expected(
                        "lastfmstats-sam.csv",
                        0,
                        List.of(
                                "2023-11-14T22:18:20Z|Flash; the single|Queen",
                                "2023-11-14T22:13:20Z|Kickstart My Heart|Mötley Crüe|Dr. Feelgood")),
                new Expected("Streaming_History_Audio_2025.json", 0, samsPlays()));
        Deployment playlog = Deployment.shared();
        List<UUID> users = samples.stream().map(_ -> UUID.randomUUID()).toList();

        List<ChildProcess> imports = IntStream.range(0, samples.size())
                .mapToObj(i -> playlog.start(
                        Map.of("PLAYLOG_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Duser.timezone=Pacific/Kiritimati"),
                        "import",
                        exports.resolve(samples.get(i).file()).toString(),
                        "--user=" + users.get(i),
                        "--json"))
                .toList();
        imports.forEach(ChildProcess::succeeds);
        playlog.awaitIngested();

        for (int i = 0; i < samples.size(); i++) {
            Expected sample = samples.get(i);
            JsonNode page = JSON.readTree(
                    playlog.api().get("/v1/users/" + users.get(i) + "/plays").body());
            assertThat(page.get("plays"))
                    .map(ImportIT::values)
                    .as(sample.file())
                    .isEqualTo(sample.plays());
            assertThat(JSON.readTree(imports.get(i).out()).get("skipped").asInt())
                    .as(sample.file())
                    .isEqualTo(sample.skipped());
        }
    }

    /** Newest first. */
    private static List<String> samsPlays() throws IOException {
        List<JsonNode> plays = JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(Samples.file("plays.jsonl").toFile())
                .readAll();
        List<String> sams = plays.stream()
                .filter(play -> play.has("played_ms"))
                .map(play -> ((ObjectNode) play).put("timestamp", began(play).toString()))
                .sorted(Comparator.comparing(ImportIT::began).reversed())
                .map(ImportIT::values)
                .toList();
        assertThat(sams).hasSize(39);
        return sams;
    }

    private static Instant began(JsonNode play) {
        return Instant.parse(play.get("timestamp").asText());
    }

    private static String values(JsonNode play) {
        return Stream.of(
                        "timestamp", "title", "performer", "album_title", "album_year", "number", "length", "played_ms")
                .filter(play::has)
                .map(field -> play.get(field).asText())
                .collect(joining("|"));
    }

    private static String export(UUID id) {
        var response = Deployment.shared().api().get("/v1/users/" + id + "/plays", NDJSON);
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }

    private static String line(Event event) {
        return new String(JsonEventWriter.toJson(event), UTF_8) + "\n";
    }

    private static String file(String text) throws IOException {
        return Files.writeString(ScratchFolders.folder("import").resolve("file"), text)
                .toString();
    }
}
