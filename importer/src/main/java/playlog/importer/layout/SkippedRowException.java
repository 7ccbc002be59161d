package playlog.importer.layout;

/** A valid row that is not imported, such as a podcast. */
public final class SkippedRowException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    public SkippedRowException(String reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    @Override
    public String getMessage() {
        return reason;
    }
}
