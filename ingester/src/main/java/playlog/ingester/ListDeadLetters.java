package playlog.ingester;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import playlog.kafka.KafkaOptions;

/** {@code playlog dead-letters list}. */
@Command(name = "list", description = "Show rejected records with their reasons, oldest first.")
final class ListDeadLetters implements Runnable {
    private static final int PREVIEW_LENGTH = 300;

    /** A terminal would act on these. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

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
        try (DeadLetterLog log = new DeadLetterLog(kafka)) {
            log.readAll(letters -> {
                letters.forEach(letter -> out.print(
                        json ? asJson(letter, log.wasRetried(letter)) : asText(letter, log.wasRetried(letter))));
                out.flush();
                count += letters.size();
            });
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
        spec.commandLine().getErr().printf("Dead letters: %,d%n", count);
    }

    private static String asText(ConsumerRecord<byte[], byte[]> letter, boolean retried) {
        String value = requireNonNullElse(text(letter.value()), "(no value)");
        return "%s  %s  %s%s%n    %s%n"
                .formatted(
                        Instant.ofEpochMilli(letter.timestamp()),
                        printable(DeadLetter.header(letter, DeadLetter.SOURCE)),
                        printable(DeadLetter.header(letter, DeadLetter.REASON)),
                        retried ? "  (retried)" : "",
                        printable(
                                value.length() > PREVIEW_LENGTH ? value.substring(0, PREVIEW_LENGTH) + "..." : value));
    }

    private static String asJson(ConsumerRecord<byte[], byte[]> letter, boolean retried) {
        return JsonNodeFactory.instance
                        .objectNode()
                        .put("time", Instant.ofEpochMilli(letter.timestamp()).toString())
                        .put("source", DeadLetter.header(letter, DeadLetter.SOURCE))
                        .put("reason", DeadLetter.header(letter, DeadLetter.REASON))
                        .put("retried", retried)
                        .put("shortened", DeadLetter.isShortened(letter))
                        .put("key", text(letter.key()))
                        .put("value", text(letter.value()))
                + "\n";
    }

    private static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> "\\\\u%04x".formatted(control.group().codePointAt(0)));
    }

    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
