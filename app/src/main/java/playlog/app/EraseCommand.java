package playlog.app;

import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import playlog.cli.Converters;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.model.Erase;

/** {@code playlog erase}. */
@Command(name = "erase", description = "Removes a user's profile and every play published so far. It cannot be undone.")
public final class EraseCommand implements Runnable {
    @Parameters(paramLabel = "USER_ID", converter = Converters.UserId.class, description = "The user's UUID.")
    private UUID user;

    @Mixin
    private KafkaOptions kafka;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        try (EventProducer producer = new EventProducer(kafka)) {
            producer.send(new Erase(user));
            producer.flush();
        }
        spec.commandLine()
                .getOut()
                .println("Published the erase of " + user + ". It takes effect when an ingester reads it.");
    }
}
