package playlog.ingest.deadletter.cli;

import java.io.PrintWriter;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import playlog.ingest.deadletter.DeadLetterFormat;
import playlog.kafka.KafkaOptions;

/** {@code playlog dead-letters list}. */
@Command(name = "list", description = "Show rejected records with their reasons, oldest first.")
final class ListCommand implements Runnable {
    @Option(names = "--json", description = "Print one JSON object a line, with each value whole.")
    private boolean json;

    @Mixin
    private KafkaOptions kafka;

    @Spec
    private CommandSpec spec;

    private long count;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (DeadLetterReader log = new DeadLetterReader(kafka)) {
            log.readAll(letters -> {
                letters.forEach(letter -> out.print(
                        json
                                ? DeadLetterFormat.json(letter, log.wasRetried(letter))
                                : DeadLetterFormat.text(letter, log.wasRetried(letter))));
                out.flush();
                count += letters.size();
            });
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
        spec.commandLine().getErr().printf("Dead letters: %,d%n", count);
    }
}
