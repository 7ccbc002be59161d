package playlog.ingest.source.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cli.FailureException;
import playlog.cli.HttpOptions;
import playlog.cli.UsageException;

/** How to reach the schema registry. */
public final class RegistryOptions {
    @Option(names = "--schema-registry", paramLabel = "URL", description = "The registry of Avro and Protobuf sources.")
    private @Nullable String url;

    @Option(names = "--schema-registry-username", paramLabel = "NAME", description = "A user name or API key for it.")
    private @Nullable String username;

    @Option(
            names = "--schema-registry-password",
            paramLabel = "SECRET",
            description = "Its password. Prefer the variable: other users can see a command line.")
    private @Nullable String password;

    @Option(
            names = "--schema-registry-token",
            paramLabel = "SECRET",
            description = "A bearer token, in place of those two.")
    private @Nullable String token;

    @Option(
            names = "--schema-registry-ca",
            paramLabel = "FILE",
            description = "PEM certificates to trust for an https URL. Unless given, Java's own.")
    private @Nullable Path certificates;

    public SchemaRegistry client() {
        if (url == null) {
            throw new UsageException("An Avro or Protobuf source needs --schema-registry, or SCHEMA_REGISTRY_URL.");
        }
        HttpClient.Builder http = HttpClient.newBuilder();
        if (certificates != null) {
            http.sslContext(trusting(certificates));
        }
        return new RegistryClient(HttpOptions.baseUrl("--schema-registry", url), http, authorization());
    }

    private @Nullable String authorization() {
        if ((username == null) != (password == null) || (username != null && token != null)) {
            throw new UsageException("The schema registry takes a user name with a password, or a token.");
        }
        if (username != null) {
            return "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
        }
        return token == null ? null : "Bearer " + HttpOptions.token("--schema-registry-token", token);
    }

    private static SSLContext trusting(Path certificates) {
        try {
            return ((JdkSslContext) SslContextBuilder.forClient()
                            .sslProvider(SslProvider.JDK)
                            .trustManager(certificates.toFile())
                            .build())
                    .context();
        } catch (IOException | IllegalArgumentException e) {
            throw new FailureException(
                    "Cannot read certificates from --schema-registry-ca " + certificates + ". It must be a PEM file.",
                    e);
        }
    }
}
