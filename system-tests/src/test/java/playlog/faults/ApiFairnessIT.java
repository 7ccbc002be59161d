package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static playlog.faults.ApiTables.FULL_MONTH;
import static playlog.faults.ApiTables.summary;
import static playlog.fixture.ApiClient.NDJSON;
import static playlog.fixture.ApiClient.plays;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import playlog.fixture.ApiClient;
import playlog.fixture.RunningService;

/** One user's costly reads are answered, and leave the API, with its default settings, room for another's. */
@FaultTest
class ApiFairnessIT {
    private static final UUID HEAVY = new UUID(0, 1);
    private static final UUID ORDINARY = new UUID(0, 3);
    private static final int ORDINARY_PLAYS = 2400;

    private static ApiTables tables;
    private static RunningService endpoint;

    @BeforeAll
    static void start() {
        tables = new ApiTables();
        endpoint = tables.deployment.serve(Map.of());
        tables.insert(HEAVY, FULL_MONTH, n -> "Track " + n);
        tables.insert(ORDINARY, ORDINARY_PLAYS, n -> "Track " + n);
        endpoint.awaitReady();
    }

    @AfterAll
    static void stop() {
        tables.close();
    }

    @AfterEach
    void nothingIsLeftBehind() {
        await().atMost(Duration.ofSeconds(15)).until(() -> endpoint.metric("playlog_api_requests_in_flight") == 0);
        var api = new ApiClient(endpoint);
        api.get(200, plays(HEAVY));
        api.get(200, plays(HEAVY) + "?limit=1000");
        assertThat(endpoint.get("/readyz").statusCode()).isEqualTo(200);
        assertThat(endpoint.program().err()).doesNotContain("ERROR", "Track ", HEAVY.toString());
    }

    @Test
    void manyLargeSummariesAtOnceAreAllCountedAndLeaveRoomForOthers() {
        // Together their counts would take more than the heap.
        List<CompletableFuture<HttpResponse<String>>> summaries = Stream.generate(
                        () -> sendUntilAdmitted(summary(HEAVY)))
                .limit(16)
                .toList();

        assertOthersAreServedDuring(summaries);

        assertThat(summaries)
                .allSatisfy(summary -> assertThat(summary.join().body()).contains("\"plays\":" + FULL_MONTH));
    }

    @Test
    void readsPastTheStockNumberOfTombstonesAreRightAndLeaveRoomForOthers() {
        UUID user = new UUID(0, 4);
        tables.insert(user, 2, n -> "Kept " + n);
        Instant later = Instant.parse("2020-01-02T00:00:00Z");
        tables.write("""
                DELETE FROM $keyspace.tracks_by_user WHERE id = ? AND month = '2020-01-01' AND timestamp = ?
                AND album_title = '' AND album_year = 0 AND number = 0 AND title = 'Gone' AND performer = ''
                """, 101_000, n -> new Object[] {user, later.plusSeconds(n)});
        tables.write(
                "DELETE FROM $keyspace.albums_by_genre WHERE genre = 'Left' AND year = 2001 AND title = ?",
                102_000,
                n -> new Object[] {"Album " + n});
        tables.deployment.cql(
                "INSERT INTO $keyspace.albums_by_genre (genre, year, title, performer) VALUES ('Left', 2001, 'Kept', 'P')");

        List<CompletableFuture<HttpResponse<String>>> reads = Stream.of(
                        plays(user) + "?limit=1", plays(user) + "?limit=1000", summary(user), "/v1/albums?genre=Left")
                .flatMap(target ->
                        Stream.generate(() -> sendUntilAdmitted(target)).limit(8))
                .toList();

        assertOthersAreServedDuring(reads);

        assertThat(reads).allSatisfy(read -> assertThat(read.join().body()).contains("Kept"));
        // This one has yet to find the tombstones.
        var fresh = new ApiClient(tables.deployment.serve(Map.of()).awaitReady());
        assertThat(fresh.get(plays(user), "Accept", NDJSON).body().lines()).hasSize(2);
    }

    private static void assertOthersAreServedDuring(List<? extends CompletableFuture<?>> requests) {
        var other = new ApiClient(endpoint);
        await().atMost(Duration.ofMinutes(3)).until(() -> {
            assertThat(other.get(200, summary(ORDINARY)).get("plays").asInt()).isEqualTo(ORDINARY_PLAYS);
            assertThat(other.get(plays(ORDINARY), "Accept", NDJSON).body().lines())
                    .hasSize(ORDINARY_PLAYS);
            other.get(200, plays(ORDINARY) + "?limit=1000");
            other.get(200, plays(ORDINARY));
            return requests.stream().allMatch(CompletableFuture::isDone);
        });
    }

    /** On a slow machine, the API sheds the requests that queue for long behind the same user's others. */
    private static CompletableFuture<HttpResponse<String>> sendUntilAdmitted(String target) {
        return send(endpoint, target)
                .thenCompose(response -> response.body().contains("Too many requests are under way")
                        ? sendUntilAdmitted(target)
                        : CompletableFuture.completedFuture(response));
    }

    private static CompletableFuture<HttpResponse<String>> send(RunningService to, String target) {
        return RunningService.HTTP.sendAsync(
                HttpRequest.newBuilder(URI.create(to.url() + target)).build(), BodyHandlers.ofString());
    }
}
