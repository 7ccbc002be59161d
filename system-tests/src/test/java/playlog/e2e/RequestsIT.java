package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;

/** What holds for every request to an API with default settings. */
class RequestsIT {
    private static final String PLAYS = ApiClient.plays(UUID.randomUUID());

    private final RunningService endpoint = Deployment.shared().api();
    private final ApiClient api = new ApiClient(endpoint);

    @ParameterizedTest
    @CsvSource({
        "/v1/users/1-2-3-4-5, id",
        "/v1/users/joe/plays, id",
        "PLAYS?limit=0, limit",
        "PLAYS?page=2, page",
        "PLAYS?month=September, month",
        "PLAYS?to=yesterday, to",
        "PLAYS?tz=Pacific, tz",
        "PLAYS?order=newest, order",
        "PLAYS?performer=, performer",
        "USER/summary?from=2020-01-01, to",
        "USER/summary?month=2020-01&year=2020, year",
        "USER/summary?all=yes, all",
        "USER/summary?top=0, top",
        "USER/recent?of=genres, of",
        "/v1/performers, name",
        "/v1/albums, performer",
        "/v1/albums?title=A&genre=B, genre",
        "/v1/albums?genre=A&year=1967, year",
        "/v1/tracks?album_title=A, album_year",
        "/v1/tracks?album_title=A&album_year=soon, album_year"
    })
    void aBadRequestNamesItsParameter(String target, String parameter) {
        JsonNode problem =
                api.get(400, target.replace("PLAYS", PLAYS).replace("USER", "/v1/users/" + UUID.randomUUID()));

        assertThat(problem.get("parameter").asText()).isEqualTo(parameter);
        assertThat(problem.get("detail").asText()).startsWith(parameter + ": ");
    }

    @Test
    void oversizedRequestsAreRefusedWithoutBeingRead() throws IOException {
        api.get(400, "/v1/tracks?title=" + "a".repeat(2049));
        api.get(414, "/v1/tracks?title=" + "a".repeat(17_000));
        api.get(431, PLAYS, "Cookie", "a".repeat(17_000));
        assertThat(api.exchange("GET " + PLAYS + " HTTP/1.1", "Host: localhost", "Content-Length: 9000000000"))
                .startsWith("HTTP/1.1 413")
                .contains("application/problem+json");
    }

    @Test
    void otherPathsMethodsAndProtocolsGetProblemDocuments() throws IOException {
        assertThat(ApiClient.json(endpoint.get("/v1/plays").body())
                        .get("status")
                        .asInt())
                .isEqualTo(404);
        assertThat(api.exchange("DELETE " + PLAYS + " HTTP/1.1", "Host: localhost", "Connection: close"))
                .startsWith("HTTP/1.1 405")
                .contains("allow: GET, HEAD", "application/problem+json");
        assertThat(api.exchange("HEAD " + PLAYS + " HTTP/1.1", "Host: localhost", "Connection: close"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
        assertThat(api.exchange("hello")).contains(" 400 ", "application/problem+json");
    }

    @Test
    void onlyItsOwnHostNamesAreAnsweredExceptByTheProbes() throws IOException {
        for (String own : List.of("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8080")) {
            assertThat(api.statusForHost(PLAYS, own)).as(own).isEqualTo("200");
        }
        for (String other : List.of("rebound.example", "localhost.example", "127.0.0.1.example:80", "")) {
            assertThat(api.statusForHost(PLAYS, other)).as(other).isEqualTo("403");
        }
        for (String probe : List.of("/livez", "/readyz", "/metrics")) {
            assertThat(api.statusForHost(probe, "api")).isEqualTo("200");
        }
    }

    @Test
    void otherOriginsAndCachesAreGivenNothing() throws IOException {
        var headers = api.get(PLAYS, "Origin", "https://other.example").headers();

        assertThat(headers.map().keySet()).noneMatch(name -> name.startsWith("access-control"));
        assertThat(headers.firstValue("Cache-Control")).contains("no-store");
        assertThat(api.exchange(
                        "OPTIONS " + PLAYS + " HTTP/1.1",
                        "Host: localhost",
                        "Origin: https://other.example",
                        "Access-Control-Request-Method: GET",
                        "Connection: close"))
                .startsWith("HTTP/1.1 405")
                .doesNotContainIgnoringCase("access-control");
    }

    @ParameterizedTest
    @CsvSource({"/, text/html", "/page.js, text/javascript", "/page.css, text/css"})
    void thePageMayLoadOnlyItsOwnFiles(String path, String type) {
        var response = endpoint.get(path);

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type")).contains(type + "; charset=utf-8");
        assertThat(response.headers().firstValue("X-Content-Type-Options")).contains("nosniff");
        assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe");
    }

    @Test
    void metricsCountByRouteAndStatusAndHoldNothingFromARequest() {
        DoubleSupplier refused = () -> endpoint.metric(
                "playlog_api_request_seconds_count", "route=\"/v1/users/{id}/plays\"", "status=\"400\"");
        double before = refused.getAsDouble();

        api.get(400, PLAYS + "?private=1");
        endpoint.get("/private");

        await().until(() -> refused.getAsDouble() == before + 1);
        assertThat(api.get("/metrics").body())
                .contains("playlog_api_request_seconds_bucket", "playlog_api_requests_in_flight", "cassandra_", "jvm_")
                .doesNotContain("private", PLAYS);
    }
}
