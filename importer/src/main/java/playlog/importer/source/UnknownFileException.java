package playlog.importer.source;

/** A file that has none of the layouts. Inside a zip or folder it is passed over; named directly it is a failure. */
public final class UnknownFileException extends Exception {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final boolean isRefused;

    /** The problem completes a sentence that starts with the file's name. */
    public UnknownFileException(String problem) {
        this(problem, false);
    }

    private UnknownFileException(String problem, boolean isRefused) {
        this.problem = problem;
        this.isRefused = isRefused;
    }

    /** For a recognised but unsupported export, which the user probably expects to be imported. */
    public static UnknownFileException refused(String problem) {
        return new UnknownFileException(problem, true);
    }

    public boolean isRefused() {
        return isRefused;
    }

    @Override
    public String getMessage() {
        return problem;
    }
}
