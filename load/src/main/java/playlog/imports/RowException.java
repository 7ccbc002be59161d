package playlog.imports;

/** Stops the import at a row. The importer puts the file and the line before the message. */
final class RowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isUsage;

    RowException(String causeAndRemedy) {
        this(causeAndRemedy, false);
    }

    RowException(String causeAndRemedy, boolean isUsage) {
        super(causeAndRemedy);
        this.isUsage = isUsage;
    }

    /** Whether the fault lies with the command line and not with the file. */
    boolean isUsage() {
        return isUsage;
    }
}
