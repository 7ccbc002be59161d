package playlog.imports;

/** A sound row that is not wanted, such as a podcast. */
final class LeftOutException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    LeftOutException(String reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    @Override
    public String getMessage() {
        return reason;
    }
}
