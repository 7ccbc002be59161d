package playlog.api.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import playlog.api.history.InMemoryTables;
import playlog.cli.FailureException;
import playlog.cli.UsageException;

class AuthOptionsTest {
    @Test
    void listeningBeyondLoopbackNeedsAuthenticationOrAnOptOut() {
        assertThatThrownBy(() -> authenticator("0.0.0.0"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("PLAYLOG_API_TOKEN", "--allow-unauthenticated");
        assertThat(authenticator("0.0.0.0", "--allow-unauthenticated").isOpen()).isTrue();
        assertThat(authenticator("0.0.0.0", "--api-token=secret").isOpen()).isFalse();
        assertThat(authenticator("0.0.0.0", "--api-token=secret", "--allow-unauthenticated")
                        .isOpen())
                .isFalse();
        assertThat(authenticator("localhost").isOpen()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "--api-token=, PLAYLOG_API_TOKEN",
        "--jwt-issuer=me, all three",
        "--jwks=keys.json --jwt-issuer=me, all three",
        "--jwks=absent.json --jwt-issuer=me --jwt-audience=us, absent.json",
        "--jwks=http://0.0.0.0/keys --jwt-issuer=me --jwt-audience=us, plain HTTP"
    })
    void settingsThatWouldNotProtectAreRefused(String options, String named) {
        assertThatThrownBy(() -> authenticator("127.0.0.1", options.split(" ")))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining(named);
    }

    @Test
    void keysCanComeFromAFile(@TempDir Path folder) throws Exception {
        var key = new ECKeyGenerator(Curve.P_256).generate();
        Path file = Files.writeString(folder.resolve("my keys.json"), new JWKSet(key).toString());
        var jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.ES256),
                JWTClaimsSet.parse(
                        Map.of("sub", InMemoryTables.USER.toString(), "iss", "me", "aud", "us", "exp", 1L << 40)));
        jwt.sign(new ECDSASigner(key));

        Principal principal = authenticator("0.0.0.0", "--jwks=" + file, "--jwt-issuer=me", "--jwt-audience=us")
                .authenticate(new DefaultHttpHeaders().add("Authorization", "Bearer " + jwt.serialize()))
                .block();

        assertThat(principal.subject()).isEqualTo(InMemoryTables.USER.toString());
    }

    private static Authenticator authenticator(String host, String... options) {
        return CommandLine.populateCommand(new AuthOptions(), options).forHost(host);
    }
}
