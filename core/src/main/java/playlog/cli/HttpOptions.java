package playlog.cli;

/** Checks the options of an HTTP client. The messages omit the values, because either may hold a secret. */
public final class HttpOptions {
    private HttpOptions() {}

    /** The URL without a slash at its end. */
    public static String baseUrl(String option, String url) {
        if (!url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
            throw new UsageException(option + " must look like http://HOST:PORT, with no password or query.");
        }
        return url.replaceFirst("/+$", "");
    }

    public static String token(String option, String token) {
        if (!token.strip().matches("[ -~]+")) {
            throw new UsageException(option + " must be printable ASCII on one line.");
        }
        return token.strip();
    }
}
