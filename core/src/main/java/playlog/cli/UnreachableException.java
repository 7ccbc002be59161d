package playlog.cli;

/** A server does not answer. One-off commands give up on this; services wait for it to pass. */
public final class UnreachableException extends FailureException {
    private static final long serialVersionUID = 1;

    public UnreachableException(String line, Throwable cause) {
        super(line, cause);
    }
}
