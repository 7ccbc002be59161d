package playlog.importer.parse;

/** Stops the import at a row. The importer puts the file and the line before the message. */
public final class AbortImportException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isUsage;

    public AbortImportException(String causeAndRemedy) {
        this(causeAndRemedy, false);
    }

    public AbortImportException(String causeAndRemedy, boolean isUsage) {
        super(causeAndRemedy);
        this.isUsage = isUsage;
    }

    /** Whether the command line is wrong, rather than the file. */
    public boolean isUsage() {
        return isUsage;
    }
}
