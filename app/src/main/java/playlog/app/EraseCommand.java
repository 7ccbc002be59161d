package playlog.app;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.schema.PublishedUserIds;
import playlog.cli.TerminalText;
import playlog.cli.UsageException;
import playlog.cli.UserIdOption;
import playlog.format.UserIds;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.model.Erase;
import playlog.model.UserId;

/** {@code playlog erase}. */
@Command(name = "erase", description = "Removes a user's profile and every play published so far. It cannot be undone.")
public final class EraseCommand implements Runnable {
    @Parameters(paramLabel = "USER_ID", description = "The user's id.")
    private String id;

    @Mixin
    private UserIdOption userIds;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        UserIds ids =
                new PublishedUserIds(userIds, cassandra, spec.commandLine().getErr()::println);
        UserId user = ids.parse(id);
        if (user == null) {
            throw new UsageException("USER_ID " + ids.rule() + ".");
        }
        try (EventProducer producer = new EventProducer(kafka)) {
            producer.send(new Erase(user));
            producer.flush();
        }
        spec.commandLine()
                .getOut()
                .println("Published the erase of " + TerminalText.escape(id)
                        + ". It takes effect when an ingester reads it.");
    }
}
