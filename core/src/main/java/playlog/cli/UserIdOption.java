package playlog.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.format.UserIdType;

/** {@code --user-ids}, which several commands take. */
public final class UserIdOption {
    @Option(
            names = "--user-ids",
            paramLabel = "uuid|text",
            description = "The kind of user id. A new keyspace gets it for good, and uuid unless given.")
    private @Nullable UserIdType type;

    public @Nullable UserIdType given() {
        return type;
    }
}
