package playlog.ingest.deadletter.cli;

import picocli.CommandLine.Command;

/** {@code playlog dead-letters}. */
@Command(
        name = "dead-letters",
        description = "Show rejected records, or publish them again.",
        subcommands = {ListCommand.class, RetryCommand.class})
public final class DeadLettersCommand {}
