package playlog.imports;

/** A file that has none of the layouts. Inside a zip or folder it is passed over; named directly it is a failure. */
final class UnknownFileException extends Exception {
    private static final long serialVersionUID = 1;

    private final String problem;

    /** The problem completes a sentence that starts with the file's name. */
    UnknownFileException(String problem) {
        this.problem = problem;
    }

    @Override
    public String getMessage() {
        return problem;
    }
}
