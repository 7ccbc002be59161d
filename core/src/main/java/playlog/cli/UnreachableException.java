package playlog.cli;

/** A server does not answer. One-off commands fail on this; services retry. */
public final class UnreachableException extends FailureException {
    private static final long serialVersionUID = 1;

    public UnreachableException(String line, Throwable cause) {
        super(line, cause);
    }
}
