package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.model.Performer;
import playlog.model.User;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class AccessIT {
    private static final String TOKEN = "the-operator's-secret";
    private static final String ISSUER = "https://login.example";
    private static final UUID USER = UUID.randomUUID();
    private static final String NAME = "Access " + USER;

    private static RSAKey key;
    private static DisposableServer issuer;
    private static volatile boolean issuerIsUp;
    private static RunningService endpoint;
    private static ApiClient api;

    /** A path that reads data, and the type asked of it. */
    record Read(String target, String type) {
        int status(String token) {
            return api.get(target, "Accept", type, "Authorization", "Bearer " + token)
                    .statusCode();
        }
    }

    static Stream<Read> reads() {
        String user = "/v1/users/" + USER;
        return Stream.concat(
                Stream.of(
                                user,
                                user + "/plays",
                                user + "/summary",
                                "/v1/performers?name=" + ApiClient.escape(NAME),
                                "/v1/albums?genre=Rock",
                                "/v1/tracks?title=Time")
                        .map(target -> new Read(target, "application/json")),
                Stream.of(new Read(user + "/plays", ApiClient.NDJSON)));
    }

    @BeforeAll
    static void start() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyID("one").generate();
        issuer = HttpServer.create()
                .host("127.0.0.1")
                .handle((_, response) ->
                        response.status(issuerIsUp ? 200 : 500).sendString(Mono.just(new JWKSet(key).toString())))
                .bindNow();
        endpoint = Deployment.shared()
                .serve(
                        Map.of("PLAYLOG_API_TOKEN", TOKEN),
                        "--jwks=http://127.0.0.1:" + issuer.port() + "/keys",
                        "--jwt-issuer=" + ISSUER,
                        "--jwt-audience=playlog");
        Deployment.shared().store(new User(USER, "Joe"), new Performer(NAME, null, null, null, null, null));
        api = new ApiClient(endpoint.awaitReady());

        // Without the keys a good token is neither let in nor called wrong.
        var profile = new Read("/v1/users/" + USER, "*/*");
        String token = signed(claims());
        assertThat(profile.status(token)).isEqualTo(503);
        issuerIsUp = true;
        await().atMost(Duration.ofSeconds(20)).until(() -> profile.status(token) == 200);
    }

    @AfterAll
    static void stop() {
        endpoint.close();
        issuer.disposeNow();
        assertThat(endpoint.program().err())
                .contains("Cannot get the keys")
                .doesNotContain(TOKEN, "eyJ", USER.toString());
    }

    @ParameterizedTest
    @MethodSource("reads")
    void theApiTokenAndTheUsersOwnJwtAreLetIn(Read read) throws JOSEException {
        assertThat(read.status(TOKEN)).isEqualTo(200);
        assertThat(read.status(signed(claims()))).isEqualTo(200);
    }

    @ParameterizedTest
    @MethodSource("reads")
    void anotherUsersJwtReadsOnlyTheCatalog(Read read) throws JOSEException {
        for (String subject : List.of(UUID.randomUUID().toString(), "joe")) {
            assertThat(read.status(signed(claims().subject(subject))))
                    .isEqualTo(read.target().startsWith("/v1/users") ? 403 : 200);
        }
    }

    @Test
    void everyOtherTokenIsRefusedOnEveryRoute() throws JOSEException {
        RSAKey stranger = new RSAKeyGenerator(2048).generate();
        Map<String, String> tokens = new TreeMap<>();
        tokens.put("wrong", TOKEN + "x");
        tokens.put("cut short", TOKEN.substring(0, 5));
        tokens.put("expired", signed(claims().expirationTime(inSeconds(-2))));
        tokens.put("never expiring", signed(claims().expirationTime(null)));
        tokens.put("not yet valid", signed(claims().notBeforeTime(inSeconds(600))));
        tokens.put("without a subject", signed(claims().subject(null)));
        tokens.put("of another issuer", signed(claims().issuer("https://other.example")));
        tokens.put("for another audience", signed(claims().audience("other")));
        tokens.put("unsigned", new PlainJWT(claims().build()).serialize());
        tokens.put("forged", signed(claims(), JWSAlgorithm.RS256, "one", new RSASSASigner(stranger)));
        tokens.put("of an unknown key", signed(claims(), JWSAlgorithm.RS256, "two", new RSASSASigner(stranger)));
        tokens.put(
                "signed with the public key",
                signed(
                        claims(),
                        JWSAlgorithm.HS256,
                        "one",
                        new MACSigner(key.toPublicKey().getEncoded())));

        reads().forEach(read -> {
            api.get(401, read.target(), "Accept", read.type());
            api.get(401, read.target(), "Accept", read.type(), "Authorization", "Basic " + TOKEN);
            tokens.forEach((kind, token) ->
                    assertThat(read.status(token)).as("%s, %s", kind, read).isEqualTo(401));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "JWT, 200",
        "application/jwt, 200",
        "at+jwt, 200",
        "application/at+jwt, 200",
        "Application/AT+JWT, 200",
        "logout+jwt, 401",
        "application/dpop+jwt, 401"
    })
    void aJwtMayBeTypedAsAnAccessTokenButNotAsAnythingElse(String type, int status) throws JOSEException {
        var header = new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID());
        var jwt = new SignedJWT(header.type(new JOSEObjectType(type)).build(), claims().build());
        jwt.sign(new RSASSASigner(key));

        assertThat(new Read("/v1/users/" + USER, "*/*").status(jwt.serialize())).isEqualTo(status);
    }

    @Test
    void aJwtInUseStopsWorkingWhenItExpires() throws JOSEException {
        var profile = new Read("/v1/users/" + USER, "*/*");
        String token = signed(claims().expirationTime(inSeconds(3)));

        assertThat(profile.status(token)).isEqualTo(200);
        await().until(() -> profile.status(token) == 401);
    }

    @Test
    void whatHoldsNoDataNeedsNoTokenAndATokenNeedsNoKnownHostName() throws IOException {
        for (String path : List.of("/livez", "/readyz", "/metrics", "/openapi.yaml", "/", "/page.js", "/page.css")) {
            assertThat(endpoint.get(path).statusCode()).as(path).isEqualTo(200);
        }
        assertThat(api.statusForHost("/v1/users/" + USER, "music.example", "Authorization: bearer " + TOKEN))
                .isEqualTo("200");
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .subject(USER.toString())
                .issuer(ISSUER)
                .audience("playlog")
                .expirationTime(inSeconds(600));
    }

    private static Date inSeconds(int seconds) {
        return Date.from(Instant.now().plusSeconds(seconds));
    }

    private static String signed(JWTClaimsSet.Builder claims) throws JOSEException {
        return signed(claims, JWSAlgorithm.RS256, key.getKeyID(), new RSASSASigner(key));
    }

    private static String signed(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, String keyId, JWSSigner signer)
            throws JOSEException {
        var jwt = new SignedJWT(new JWSHeader.Builder(algorithm).keyID(keyId).build(), claims.build());
        jwt.sign(signer);
        return jwt.serialize();
    }
}
