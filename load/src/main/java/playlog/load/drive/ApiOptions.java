package playlog.load.drive;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cli.HttpOptions;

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
        return new ApiClient(
                HttpOptions.baseUrl("--api-url", url), token == null ? null : HttpOptions.token("--api-token", token));
    }
}
