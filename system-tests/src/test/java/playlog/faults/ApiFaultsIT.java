package playlog.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static playlog.faults.ApiTables.FULL_MONTH;
import static playlog.faults.ApiTables.summary;
import static playlog.fixture.ApiClient.NDJSON;
import static playlog.fixture.ApiClient.plays;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import playlog.app.local.LocalCassandra;
import playlog.fixture.ApiClient;
import playlog.fixture.Browser;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.TestServers;
import playlog.format.RawFields;

/** The API in its default 256 MiB heap, against a Cassandra of its own and clients that misbehave. */
@EnabledIfSystemProperty(named = "faults", matches = "short|long")
class ApiFaultsIT {
    private static final UUID HEAVY = new UUID(0, 1);
    private static final UUID WORDY = new UUID(0, 2);
    private static final UUID LIGHT = new UUID(0, 3);
    private static final int HEAVY_PLAYS = AtLeastOnceCheck.LONG_FORM ? 1_000_000 : 300_000;

    private static final int MAX_REQUESTS = 100;
    private static final Duration PROMPTLY = Duration.ofSeconds(8);
    private static final Duration RECOVERY = Duration.ofSeconds(15);
    private static final String IN_FLIGHT = "playlog_api_requests_in_flight";

    private static ApiTables tables;
    private static LocalCassandra cassandra;
    private static Deployment deployment;
    private static RunningService endpoint;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        tables = new ApiTables();
        cassandra = tables.cassandra;
        deployment = tables.deployment;
        endpoint = deployment.serve(Map.of(), "--max-requests=" + MAX_REQUESTS);
        tables.insert(HEAVY, HEAVY_PLAYS, n -> "Track " + n);
        tables.insert(LIGHT, 1, n -> "Track " + n);
        // The costliest text: two bytes a character in memory, and six in JSON.
        tables.insert(WORDY, 1001, _ -> "Ā" + "\u0001".repeat(RawFields.MAX_TEXT_BYTES - 2));
        api = new ApiClient(endpoint.awaitReady());
    }

    @AfterAll
    static void stop() {
        tables.close();
    }

    @AfterEach
    void nothingIsLeftBehind() {
        await().atMost(RECOVERY).until(() -> endpoint.metric(IN_FLIGHT) == 0);
        api.get(200, plays(HEAVY));
        api.get(200, plays(HEAVY) + "?limit=1000");
        assertThat(endpoint.program().err()).doesNotContain("ERROR", "Track ", HEAVY.toString());
    }

    @Test
    void aLongHistoryIsExportedAndTenFullMonthsInOneAreSummedUp() throws Exception {
        var expected = new AtomicInteger(HEAVY_PLAYS);
        try (Stream<String> lines = export(endpoint, BodyHandlers.ofLines()).body()) {
            assertThat(lines.allMatch(line -> line.contains("\"title\":\"Track " + expected.decrementAndGet() + "\"")))
                    .isTrue();
        }
        assertThat(expected).hasValue(0);

        assertThat(api.get(200, summary(HEAVY)).get("plays").asInt()).isEqualTo(FULL_MONTH);
    }

    @Test
    void summariesWhoseClientsHangUpAreNotFinished() throws IOException {
        List<Socket> clients = new ArrayList<>();
        for (int client = 0; client < 20; client++) {
            clients.add(api.send("GET " + summary(HEAVY) + " HTTP/1.1\r\nHost: localhost\r\n\r\n"));
        }
        await().until(() -> endpoint.metric(IN_FLIGHT) >= 15);

        for (Socket client : clients) {
            client.close();
        }

        await().until(() -> endpoint.metric("playlog_api_request_seconds_count", "/summary", "status=\"499\"") >= 10);
    }

    @Test
    void clientsThatStopReadingHoldLittleAndThoseThatHangUpNothing() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        for (int client = 0; client < 60; client++) {
            stalled.add(startReading(api, client % 2 == 0 ? HEAVY : WORDY, client % 4 == 1 ? "*/*" : NDJSON));
        }

        assertThat(endpoint.metric(IN_FLIGHT)).isEqualTo(60);
        await().atMost(RECOVERY).untilAsserted(() -> api.get(200, plays(HEAVY) + "?limit=1000"));

        for (Socket socket : stalled) {
            socket.close();
        }
        for (int client = 0; client < 500; client++) {
            api.send(request(client % 2 == 0 ? HEAVY : WORDY, NDJSON)).close();
        }
    }

    @Test
    void clientsThatTakeOrSendNothingAreCutOff() throws IOException {
        try (RunningService impatient =
                        deployment.serve(Map.of(), "--client-timeout=2s").awaitReady();
                Socket stalled = startReading(new ApiClient(impatient), HEAVY, NDJSON);
                Socket unfinished = new ApiClient(impatient).send("GET /v1/tra")) {
            await().ignoreExceptions()
                    .until(() -> impatient.metric("playlog_api_request_seconds_count", "status=\"499\"") == 1);

            assertThat(impatient.metric(IN_FLIGHT)).isZero();
            assertThat(new String(stalled.getInputStream().readAllBytes(), UTF_8).endsWith("\r\n0\r\n\r\n"))
                    .as("ends with the last chunk")
                    .isFalse();
            assertThat(new String(unfinished.getInputStream().readAllBytes(), UTF_8))
                    .doesNotContain(" 200 ");
        }
    }

    @Test
    void manyOfTheLargestPagesAtOnceAreServedOrShed() {
        List<Integer> statuses = statuses(40, plays(WORDY) + "?limit=1000");

        assertThat(statuses).contains(200).isSubsetOf(200, 503);
    }

    @Test
    void whileCassandraIsFrozenEveryRequestGetsAPrompt503() {
        ChildProcess.signal(cassandra.process(), "STOP");
        try {
            var crowd = CompletableFuture.supplyAsync(() -> statuses(4 * MAX_REQUESTS, plays(HEAVY)));
            await().until(() -> endpoint.metric(IN_FLIGHT) == MAX_REQUESTS);
            assertThat(api.get(503, plays(HEAVY)).get("detail").asText()).startsWith("Too many requests");
            assertThat(crowd.orTimeout(PROMPTLY.toSeconds(), SECONDS).join()).containsOnly(503);
            await().atMost(RECOVERY).untilAsserted(() -> assertOutage(endpoint));
        } finally {
            ChildProcess.signal(cassandra.process(), "CONT");
        }
        awaitRecovery(endpoint);
    }

    @Test
    void whileCassandraIsFrozenAnOpenPageKeepsItsRowsNamesTheCauseAndThenRecovers() {
        Browser browser = Browser.shared();
        String rowsAndNotes = "#plays .title, .note:not(:empty), #waiting:not(:empty)";
        try {
            browser.open(endpoint.url() + "/#/users/" + LIGHT);
            browser.sees(rowsAndNotes, "Track 0");

            ChildProcess.signal(cassandra.process(), "STOP");
            browser.finds("/Cassandra.* Trying again/.test(document.querySelector('#plays').textContent)", true);
            browser.sees("#plays .title", "Track 0");

            ChildProcess.signal(cassandra.process(), "CONT");
            browser.sees(rowsAndNotes, "Track 0");
            // Of the tests with a browser, only this one has an empty catalog.
            browser.submit("q", "Anything");
            browser.finds("/catalog seems to be empty/.test(document.body.textContent)", true);
            assertThat(browser.errors()).allMatch(error -> error.contains("status of 503"));
        } finally {
            ChildProcess.signal(cassandra.process(), "CONT");
            browser.reset();
        }
    }

    @Test
    void whenCassandraDiesAnExportBreaksVisiblyAndTheApiWaitsForItsReturn() throws Exception {
        var received = new ByteArrayOutputStream();
        try (InputStream body = export(endpoint, BodyHandlers.ofInputStream()).body()) {
            cassandra.process().destroyForcibly().onExit().join();
            assertThatThrownBy(() -> body.transferTo(received)).isInstanceOf(IOException.class);
        }
        assertOutage(endpoint);

        try (RunningService late =
                deployment.serve(Map.of(), "--allowed-hosts=api,other").await200("/livez")) {
            assertOutage(late);
            TestServers.start(cassandra);
            awaitRecovery(endpoint);
            awaitRecovery(late);

            assertThat(new ApiClient(late).statusForHost(plays(HEAVY), "api:8080"))
                    .isEqualTo("200");
            late.program().signal("TERM");
            assertThat(late.program().exit(RECOVERY)).isZero();
        }
    }

    private static void assertOutage(RunningService of) {
        var client = new ApiClient(of);
        assertThat(client.get("/readyz").body()).contains("Cassandra");
        assertThat(client.get("/livez").statusCode()).isEqualTo(200);
        for (String target : List.of(plays(HEAVY), "/v1/users/" + HEAVY, "/v1/albums?genre=Rock")) {
            assertThat(client.get(503, target).get("detail").asText()).contains("Cassandra");
        }
    }

    private static void awaitRecovery(RunningService of) {
        await().atMost(RECOVERY).until(() -> of.get(plays(HEAVY)).statusCode() == 200);
        assertThat(of.get("/readyz").statusCode()).isEqualTo(200);
    }

    private static List<Integer> statuses(int clients, String target) {
        var request =
                HttpRequest.newBuilder(URI.create(endpoint.url() + target)).build();
        var responses = Stream.generate(() -> RunningService.HTTP.sendAsync(request, BodyHandlers.discarding()))
                .limit(clients)
                .toList();
        return responses.stream().map(response -> response.join().statusCode()).toList();
    }

    private static <T> HttpResponse<T> export(RunningService of, HttpResponse.BodyHandler<T> handler) throws Exception {
        return RunningService.HTTP.send(
                HttpRequest.newBuilder(URI.create(of.url() + plays(HEAVY)))
                        .header("Accept", NDJSON)
                        .build(),
                handler);
    }

    /** A connection whose response has begun and is read no further. */
    private static Socket startReading(ApiClient client, UUID user, String type) throws IOException {
        Socket socket = client.send(request(user, type));
        assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 200");
        return socket;
    }

    private static String request(UUID user, String type) {
        return "GET " + plays(user) + "?limit=1000 HTTP/1.1\r\nHost: localhost\r\nAccept: " + type + "\r\n\r\n";
    }
}
