package playlog.ingester;

import picocli.CommandLine.Command;

/** {@code playlog dead-letters}. */
@Command(
        name = "dead-letters",
        description = "Show rejected records, or publish them again.",
        subcommands = {ListDeadLetters.class, RetryDeadLetters.class})
public final class DeadLettersCommand {}
