package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.model.User;

/** The page of an API that requires a token. */
class PageTokenIT extends PageTestBase {
    private static final String TOKEN = UUID.randomUUID().toString();
    private static final String ISSUER = "https://login.example";

    private static ECKey key;
    private static RunningService api;

    @BeforeAll
    static void start() throws IOException, JOSEException {
        key = new ECKeyGenerator(Curve.P_256).generate();
        Path keys = Files.writeString(ScratchFolders.folder("keys").resolve("jwks.json"), new JWKSet(key).toString());
        api = Deployment.shared()
                .serve(
                        Map.of("PLAYLOG_API_TOKEN", TOKEN),
                        "--jwks=" + keys,
                        "--jwt-issuer=" + ISSUER,
                        "--jwt-audience=playlog")
                .awaitReady();
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @BeforeEach
    void openAListenerWithoutAToken() {
        deployment.store(new User(user, "Joe"), play(0, "Private"));
        browser.open(api.url() + "/livez");
        browser.run("sessionStorage.clear()");
        openListener(api, "");
        browser.sees("h1", "A token is needed");
    }

    @Test
    void asksForATokenUntilItIsRightAndForgetsItWhenTold() {
        browser.submit("token", "wrong");
        browser.sees(NOTES, "That token was refused.");
        browser.submit("token", TOKEN);
        browser.sees(PLAYS, "Private");

        browser.press("#forget");

        browser.sees("h1, #forget:not([hidden]), " + NOTES, "A token is needed");
        browser.finds("sessionStorage.length", 0L);
    }

    @Test
    void aJwtThatExpiresTakesTheHistoryOffThePageUntilANewOneIsGiven() throws JOSEException {
        browser.submit("token", jwt(user, 600));
        browser.sees(PLAYS, "Private");
        // Swapped in once the page has loaded, so that a slow machine cannot make it expire sooner.
        browser.run("sessionStorage.setItem('token', arguments[0])", jwt(user, 2));

        browser.sees(NOTES, "That token has expired.");
        assertThat(browser.run("return document.documentElement.textContent"))
                .asString()
                .doesNotContain("Joe", "Private");

        browser.submit("token", jwt(user, 600));
        browser.sees(PLAYS, "Private");
    }

    @Test
    void anotherListenersJwtLeadsOnlyToTheirOwnHistory() throws JOSEException {
        UUID other = UUID.randomUUID();
        browser.submit("token", jwt(other, 600));
        browser.sees(NOTES, "The token belongs to another user.");

        browser.follow("Playlog");
        browser.follow("See your own");

        browser.sees(".facts", other.toString());
    }

    private static String jwt(UUID subject, int secondsLeft) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .subject(subject.toString())
                .issuer(ISSUER)
                .audience("playlog")
                .expirationTime(Date.from(Instant.now().plusSeconds(secondsLeft)));
        var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), claims.build());
        jwt.sign(new ECDSASigner(key));
        return jwt.serialize();
    }
}
