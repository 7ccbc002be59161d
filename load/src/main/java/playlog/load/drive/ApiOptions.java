package playlog.load.drive;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cli.UsageException;

/** How to reach the query API. */
public final class ApiOptions {
    @Option(
            names = "--api-url",
            paramLabel = "URL",
            defaultValue = "http://127.0.0.1:8080",
            description = "The API that plays are read back from.")
    private String url;

    @Option(names = "--api-token", paramLabel = "TOKEN", description = "The API's bearer token, if it needs one.")
    private @Nullable String token;

    /** Creates a client with its own connection pool. */
    public ApiClient connect() {
        // The messages omit both values, because either may hold a secret.
        if (!url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
            throw new UsageException("--api-url must look like http://HOST:PORT, with no password or query.");
        }
        if (token != null && !token.strip().matches("[ -~]+")) {
            throw new UsageException("--api-token must be printable ASCII on one line.");
        }
        return new ApiClient(url.replaceFirst("/+$", ""), token == null ? null : token.strip());
    }
}
