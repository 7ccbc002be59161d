package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.load.workload.Workloads;
import playlog.model.Play;
import playlog.model.PlayKey;

class LoadIT {
    private final Deployment playlog = Deployment.shared();

    @Test
    void theSameCommandPassesTwiceAndItsPrintedSettingsRepeatIt() throws IOException {
        Path catalog = Files.writeString(
                ScratchFolders.folder("load").resolve("tracks.csv"),
                "album_title,album_year,number,title\nÉté,1999,1,\"Un, \"\"deux\"\" 🎵\"\nÉté,1999,2,A+B/C&D\n");
        String command = "--profile backfill --events 5000 --users 2 --verify --catalog " + catalog;
        String first = load(command).succeeds().out();
        String second = load(command).succeeds().out();
        ChildProcess repeat = load(fact(first, "Settings: playlog load")).succeeds();

        assertThat(List.of(first, second, repeat.out()))
                .allMatch(out -> out.contains("5,000 distinct plays as sent; 0 missing, 0 extra, 0 different"));
        assertThat(fact(first, "End to end")).matches("all readable in .*: [\\d,]+ plays/s");
        assertThat(fact(first, "One of the users"))
                .isNotEqualTo(fact(second, "One of the users"))
                .isEqualTo(fact(repeat.out(), "One of the users"));
        assertThat(repeat.err()).contains("already stored");
        assertThat(playlog.api()
                        .get(URI.create(fact(first, "One of the users")).getPath())
                        .body())
                .contains("A+B/C&D");
    }

    @Test
    void verificationCatchesAMissingAnExtraAndADifferentPlay() {
        Instant end = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        var plays = new ArrayList<Play>();
        Workloads.backfill(5, 3, 300, end).forEachRemaining(plays::add);
        Play missing = plays.remove(50);
        Play extra = altered(plays.get(150), 1, 0);
        Play different = altered(plays.remove(250), 0, 1);
        plays.addAll(List.of(extra, different));
        playlog.store(plays);

        Path report = ScratchFolders.folder("load").resolve("report.html");

        ChildProcess check = load("--profile backfill --seed 5 --users 3 --events 300 --verify-only --end " + end
                + " --report " + report);

        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.err()).endsWith("Verification failed: 1 missing, 1 extra, 1 different.\n");
        assertThat(check.out())
                .contains("missing: user " + missing.userId() + " at " + missing.timestamp())
                .contains("extra: user " + extra.userId() + " at " + extra.timestamp())
                .contains("different: user " + different.userId() + " at " + different.timestamp() + ", in played_ms");
        assertThat(ChildProcess.read(report))
                .containsOnlyOnce("First mismatches")
                .contains("<p>missing: user " + missing.userId());
    }

    @Test
    void liveTrafficWithReadsIsVerifiedAndReportedThoughTheMetricsPortIsTaken() {
        Path report = ScratchFolders.folder("load").resolve("report.html");

        ChildProcess run = load("--rate 1000 --duration 2s --read-rate 50 --verify --report " + report
                        + " --metrics-port " + playlog.api().port())
                .succeeds();

        assertThat(run.err()).contains("exposes no metrics");
        assertThat(fact(run.out(), "Published")).startsWith("2,000 plays of 20 users");
        assertThat(fact(run.out(), "Publish to readable")).contains("p99");
        assertThat(ChildProcess.read(report))
                .contains(
                        "Every play came back",
                        "Throughput",
                        "Lag",
                        "<td>History reads",
                        "<td>Profile reads",
                        "<dt>p50, p90, p99")
                .contains(verifiedFigure(run.out()))
                .contains(fact(run.out(), "Settings:"))
                .doesNotContain("NaN", "src=", "href=", "url(");
    }

    @Test
    void aRampThatNoRateCanSatisfySearchesDownwardsAndFails() {
        ChildProcess run = load("--ramp --rate 40 --duration 100ms --max-freshness 1ms --verify");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out())
                .containsSubsequence(
                        "40 plays/s  warm-up", "40 plays/s  too fast", "20 plays/s  too fast", "0 missing");
        assertThat(run.err()).contains("No rate kept p99 freshness within 1ms");
    }

    @Test
    void aRunExposesItsMetricsAndStopsCleanlyOnASignal() {
        int port = Ports.free();
        Path report = ScratchFolders.folder("load").resolve("report.html");
        try (var run = new RunningService(
                load("--rate 200 --read-rate 20 --metrics-port " + port + " --report " + report), port)) {
            run.await200("/metrics");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> run.metric("playlog_load_freshness_seconds_count") > 0
                            && run.metric("playlog_load_read_seconds_count", "q9") > 0);
            assertThat(run.metric("playlog_load_published_total")).isPositive();
            assertThat(run.metric("playlog_load_target_rate")).isEqualTo(200);
            assertThat(run.series("playlog_load_read_errors_total").toArray()).containsExactly(0);

            run.program().signal("TERM");

            assertThat(run.program().succeeds().out()).contains("Published");
            assertThat(run.program().err()).doesNotContain("Exception");
            assertThat(ChildProcess.read(report)).contains("<b>Stopped</b>");
        }
    }

    @Test
    void aMissingApiBrokerOrIngesterIsOneLine() {
        Map<String, ChildProcess> runs = Map.of(
                "The API does not answer",
                load("--events 5 --api-url http://127.0.0.1:" + Ports.free()),
                "Kafka does not answer",
                load("--events 5 --kafka-property default.api.timeout.ms=500 --kafka-property request.timeout.ms=500"
                        + " --kafka-bootstrap-servers 127.0.0.1:" + Ports.free()),
                "Check that `playlog ingest` runs",
                load("--events 5 --stall-timeout 200ms --kafka-group-id nobody"));

        runs.forEach((line, run) -> {
            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err().lines().filter(printed -> !printed.contains(" lag ")))
                    .singleElement()
                    .asString()
                    .contains(line);
        });
    }

    private ChildProcess load(String arguments) {
        var variables = Map.of("PLAYLOG_API_URL", playlog.api().url(), "PLAYLOG_LOAD_METRICS_PORT", "0");
        return playlog.start(variables, ("load " + arguments).split(" ", -1));
    }

    /** The report's figure for a run of 2,000 events, whose verified plays and repeats must add up to them. */
    private static String verifiedFigure(String out) {
        int verified = Integer.parseInt(fact(out, "Verified").split(" ", 2)[0].replace(",", ""));
        return String.format(
                Locale.ROOT,
                "<b>%,d</b>plays verified; 2,000 events sent%s<",
                verified,
                verified == 2000 ? "" : ", " + (2000 - verified) + " of them repeats");
    }

    private static String fact(String out, String name) {
        return out.lines()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(name.length()).strip())
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + name + " in:\n" + out));
    }

    private static Play altered(Play play, int laterMs, int longerMs) {
        return new Play(
                        play.userId(),
                        new PlayKey(
                                play.timestamp().plusMillis(laterMs),
                                play.title(),
                                play.performer(),
                                play.albumTitle(),
                                play.albumYear(),
                                play.number()))
                .withTrackId(play.trackId())
                .withAttributes(play.attributes())
                .withLength(play.length())
                .withPlayedMs(play.playedMs() + longerMs);
    }
}
