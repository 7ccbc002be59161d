package playlog.format;

/**
 * An event failed validation. The message names the field and the cause and never quotes the value, so it is safe to
 * log.
 */
public final class InvalidEventException extends Exception {
    private static final long serialVersionUID = 1;

    private final String subject;
    private final String problem;

    public InvalidEventException(Field field, String problem) {
        this(field.key(), problem);
    }

    public InvalidEventException(String subject, String problem) {
        // No stack trace: a topic of nothing but bad records must stay cheap.
        super(null, null, false, false);
        this.subject = subject;
        this.problem = problem;
    }

    /** What was wrong, from a small fixed set: a field's key, "JSON" or "record". */
    public String subject() {
        return subject;
    }

    public String problem() {
        return problem;
    }

    @Override
    public String getMessage() {
        return subject + ": " + problem;
    }
}
