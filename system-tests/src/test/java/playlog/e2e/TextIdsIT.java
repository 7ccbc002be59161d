package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import playlog.app.local.Ports;
import playlog.fixture.ApiClient;
import playlog.fixture.Browser;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import playlog.format.UserIdType;
import playlog.kafka.Topic;

class TextIdsIT {
    private static final String TOKEN = "the-operator's-secret";
    private static final String KEY_OF_KIM = UserIdType.TEXT.parse("kim").key().toString();
    /** Ids that a careless comparison or URL would confuse. */
    private static final List<String> IDS = List.of(
            "kim",
            "Kim",
            "kim ",
            KEY_OF_KIM,
            KEY_OF_KIM.toUpperCase(Locale.ROOT),
            "kim/plays",
            "kim?x#y",
            "k%69m",
            "a+b",
            "a b",
            "zoé",
            "zoe\u0301",
            "\uFFFD",
            "<b>'\"",
            "é".repeat(128));

    @AutoClose
    private static Deployment deployment;

    private static RSAKey key;
    private static RunningService guarded;

    @BeforeAll
    static void start() throws JOSEException, IOException {
        deployment = new Deployment(TestServers.shared()).withSchema("--user-ids=text");
        key = new RSAKeyGenerator(2048).generate();
        Path keys = Files.writeString(ScratchFolders.folder("keys").resolve("keys.json"), new JWKSet(key).toString());
        guarded = deployment.serve(
                Map.of("PLAYLOG_API_TOKEN", TOKEN), "--jwks=" + keys, "--jwt-issuer=login", "--jwt-audience=playlog");
        deployment.ingest(Map.of());
        for (String id : IDS) {
            deployment
                    .broker()
                    .publish(
                            Topic.USERS,
                            JsonNodeFactory.instance
                                    .objectNode()
                                    .put("id", id)
                                    .put("name", name(id))
                                    .toString());
            deployment
                    .broker()
                    .publish(
                            Topic.PLAYS,
                            JsonNodeFactory.instance
                                    .objectNode()
                                    .put("user_id", id)
                                    .put("timestamp", 1710072000)
                                    .put("title", name(id))
                                    .toString());
        }
        deployment.awaitIngested();
        guarded.awaitReady();
    }

    @Test
    void eachSubjectReadsItsOwnDataAndNobodyElses() throws JOSEException {
        for (String subject : IDS) {
            var jwt = new SignedJWT(
                    new JWSHeader(JWSAlgorithm.RS256),
                    new JWTClaimsSet.Builder()
                            .subject(subject)
                            .issuer("login")
                            .audience("playlog")
                            .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                            .build());
            jwt.sign(new RSASSASigner(key));
            for (String id : IDS) {
                for (String rest : List.of("", "/plays", "/summary?month=2024-03")) {
                    var response = guarded.get(path(id) + rest, "Authorization", "Bearer " + jwt.serialize());
                    assertThat(response.statusCode())
                            .as("%s reads %s", subject, id)
                            .isEqualTo(id.equals(subject) ? 200 : 403);
                    assertThat(Pattern.compile("Listener \\d+")
                                    .matcher(response.body())
                                    .results()
                                    .map(MatchResult::group))
                            .isEqualTo(id.equals(subject) ? List.of(name(id)) : List.of());
                }
            }
        }
    }

    @Test
    void anIdThatIsTooLongOrNotUtf8IsRefused() {
        for (String id : List.of("%FF", "a".repeat(257))) {
            assertThat(guarded.get("/v1/users/" + id, "Authorization", "Bearer " + TOKEN)
                            .statusCode())
                    .isEqualTo(400);
        }
    }

    @Test
    void aHistoryIsImportedExportedErasedAndImportedAgain() throws IOException {
        String id = "team/7 é";
        Path folder = ScratchFolders.folder("history");
        Path history = Files.writeString(folder.resolve("spotify.json"), """
        [{"ts": "2024-03-10T12:01:00Z", "ms_played": 60000, "master_metadata_track_name": "Time", "platform": "ios",
          "master_metadata_album_artist_name": "Aino", "spotify_track_uri": "spotify:track:1", "incognito_mode": true,
          "ip_addr": "192.0.2.1", "user_agent_decrypted": "Mozilla"}]
        """);
        String export = run(id, "import", history.toString(), "--user=" + id);
        assertThat(ApiClient.json(export)).isEqualTo(ApiClient.json("""
        {"user_id": "team/7 é", "timestamp": "2024-03-10T12:00:00Z", "title": "Time", "performer": "Aino", "played_ms": 60000,
         "track_id": "spotify:track:1", "attributes": {"platform": "ios", "private_session": true}}
        """));
        assertThat(run(id, "erase", id)).isEmpty();
        assertThat(run(
                        id,
                        "import",
                        Files.writeString(folder.resolve("export.jsonl"), export)
                                .toString()))
                .isEqualTo(export);
    }

    @Test
    void theLoadGeneratorVerifiesItsPlays() {
        deployment
                .start(
                        "load",
                        "--events=500",
                        "--verify",
                        "--api-url=" + deployment.api().url(),
                        "--metrics-port=" + Ports.free())
                .succeeds();
    }

    @Test
    void thePageFindsAListenerByIdAndShowsAPlayWithoutATitle() {
        deployment.broker().publish(Topic.PLAYS, """
        {"user_id": "web/1 #é", "timestamp": 1710072000, "track_id": 981, "played_ms": 60000, "attributes": {"device": "<i>car"}}
        """);
        deployment.awaitIngested();
        new ApiClient(deployment.api()).get(200, "/v1/users/" + "web%2F1%20%23%C3%A9/summary?month=2024-03");
        try (var browser = new Browser()) {
            browser.open(deployment.api().url());
            browser.submit("q", "web/1 #é");
            browser.follow("web/1 #é");
            browser.sees(".title", "Track 981", "Track 981");
            browser.sees("#plays .detail", "device: <i>car");
            assertThat(browser.errors()).isEmpty();
        }
    }

    /** Runs the command, and returns the user's export afterwards. */
    private static String run(String id, String... command) {
        deployment.start(Map.of("LC_ALL", "C.UTF-8"), command).succeeds();
        deployment.awaitIngested();
        return deployment
                .api()
                .get(path(id) + "/plays", "Accept", ApiClient.NDJSON)
                .body();
    }

    private static String name(String id) {
        return "Listener " + IDS.indexOf(id);
    }

    private static String path(String id) {
        return "/v1/users/" + ApiClient.escape(id).replace("+", "%20");
    }
}
