package playlog.api.auth;

import static java.util.stream.Collectors.toSet;

import com.nimbusds.jose.jwk.JWKSet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cli.FailureException;
import playlog.cli.UsageException;

/** The options for authentication. */
public final class AuthOptions {
    private static final List<String> LOOPBACK_NAMES = List.of("localhost", "127.0.0.1", "::1");
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    @Option(
            names = "--api-token",
            paramLabel = "SECRET",
            description =
                    "A bearer token that reads everything. Prefer the variable: other users can see a command line.")
    private @Nullable String token;

    @Option(
            names = "--jwks",
            paramLabel = "URL|FILE",
            description = "The public keys that sign users' JWTs. A JWT reads its subject's data and the catalog.")
    private @Nullable String jwks;

    @Option(names = "--jwt-issuer", paramLabel = "ISSUER", description = "The iss claim that a JWT must have.")
    private @Nullable String issuer;

    @Option(names = "--jwt-audience", paramLabel = "AUDIENCE", description = "The aud claim that a JWT must have.")
    private @Nullable String audience;

    @Option(
            names = "--allow-unauthenticated",
            description = "Listen beyond loopback with no token or JWKS. Whoever reaches the port reads all plays.")
    private boolean allowUnauthenticated;

    @Option(
            names = "--allowed-hosts",
            paramLabel = "NAME,...",
            split = ",",
            description = "Host names to answer without authentication, besides localhost and the address in use.")
    private List<String> allowedHosts = new ArrayList<>();

    /** The authenticator for a server that listens on the host. */
    public Authenticator forHost(String host) {
        Set<String> names = Stream.of(LOOPBACK_NAMES, List.of(host), allowedHosts)
                .flatMap(List::stream)
                .map(Authenticator::hostName)
                .collect(toSet());
        Authenticator authenticator = new Authenticator(token(), jwtVerifier(), names);
        if (!isLoopback("--host", host) && authenticator.isOpen() && !allowUnauthenticated) {
            throw new UsageException("Listening on " + host + " would show everyone's plays to the network. "
                    + "Set PLAYLOG_API_TOKEN or --jwks, or pass --allow-unauthenticated.");
        }
        return authenticator;
    }

    private @Nullable String token() {
        if (token != null && !TOKEN.matcher(token.strip()).matches()) {
            throw new UsageException("PLAYLOG_API_TOKEN takes printable ASCII characters without spaces.");
        }
        return token == null ? null : token.strip();
    }

    private @Nullable JwtVerifier jwtVerifier() {
        if (jwks == null && issuer == null && audience == null) {
            return null;
        }
        if (jwks == null || issuer == null || audience == null) {
            throw new UsageException("--jwks, --jwt-issuer and --jwt-audience go together. Give all three.");
        }
        try {
            return new JwtVerifier(
                    jwks.matches("(?i)https?://.+") ? remoteKeys(jwks) : localKeys(jwks), issuer, audience);
        } catch (IOException | ParseException | IllegalArgumentException e) {
            throw new FailureException(
                    "Cannot read a JSON Web Key Set from " + jwks + ". Give --jwks an https URL or such a file.", e);
        }
    }

    private static URL remoteKeys(String address) throws MalformedURLException {
        URL url = URI.create(address).toURL();
        if (url.getProtocol().equals("http") && !isLoopback("--jwks", url.getHost())) {
            throw new UsageException(
                    "Keys fetched over plain HTTP could be forged. Give --jwks an https URL or a file.");
        }
        return url;
    }

    private static URL localKeys(String file) throws IOException, ParseException {
        Path path = Path.of(file);
        JWKSet.load(path.toFile());
        return path.toUri().toURL();
    }

    private static boolean isLoopback(String option, String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException _) {
            throw new UsageException("The host '" + host + "' is unknown. Check " + option + ".");
        }
    }
}
