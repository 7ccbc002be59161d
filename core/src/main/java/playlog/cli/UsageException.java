package playlog.cli;

/** Invalid options or arguments. It exits with status 2. */
public final class UsageException extends FailureException {
    private static final long serialVersionUID = 1;

    public UsageException(String line) {
        super(line);
    }
}
