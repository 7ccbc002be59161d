package playlog.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expected failure. The message is the one line the user sees: the cause, then the remedy. */
public class FailureException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String line;

    public FailureException(String line) {
        this(line, null);
    }

    public FailureException(String line, @Nullable Throwable cause) {
        super(cause);
        this.line = line;
    }

    @Override
    public String getMessage() {
        return line;
    }

    /** The failure and its causes, outermost first. */
    public static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    /** The innermost cause's message, on one line. */
    public static String rootMessage(Throwable failure) {
        Throwable root = causes(failure).reduce((_, inner) -> inner).orElse(failure);
        return requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
                .replaceAll("\\s+", " ");
    }
}
