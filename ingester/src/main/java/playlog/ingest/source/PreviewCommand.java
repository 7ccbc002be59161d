package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import playlog.cli.TerminalText;
import playlog.cli.UsageException;
import playlog.cli.UserIdOption;
import playlog.format.InvalidEventException;
import playlog.format.UserIdType;
import playlog.format.UserIds;
import playlog.format.json.JsonEventWriter;
import playlog.format.json.JsonText;
import playlog.ingest.source.registry.RegistryOptions;
import playlog.kafka.KafkaOptions;
import playlog.model.Play;

/** {@code playlog preview}. */
@Command(
        name = "preview",
        description = "Show what a source's newest records would become, or why not. It stores nothing.")
public final class PreviewCommand implements Runnable {
    private static final int MAX_LIMIT = 1_000;
    private static final int SHOWN_CHARS = 1_000;

    @Parameters(paramLabel = "FILE", description = "The source file.")
    private Path file;

    @Option(
            names = "--limit",
            paramLabel = "N",
            defaultValue = "10",
            description = "How many records to show, up to 1,000.")
    private int limit;

    @Mixin
    private UserIdOption userIds;

    @Mixin
    private RegistryOptions registry;

    @Mixin
    private KafkaOptions kafka;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new UsageException("--limit must be from 1 to " + MAX_LIMIT + ".");
        }
        SourceFile source = SourceFileParser.read(file);
        UserIds ids = requireNonNullElse(userIds.given(), UserIdType.TEXT);
        SourceReader mapped = new SourceReader(source, ids, registry::client);
        SourceReader whole = new SourceReader(source, ids, registry::client, List.of(JsonPointer.empty()));
        List<SourceReader.Result> results = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : NewestRecords.read(source, kafka, limit)) {
            SourceReader.Result result = mapped.readFetchingSchema(record, Instant.now());
            results.add(result);
            String place = record.partition() + "/" + record.offset();
            if (result instanceof SourceReader.Mapped found) {
                print(place + "  " + new String(JsonEventWriter.toJson(found.play()), UTF_8));
            } else {
                print(place
                        + (result instanceof SourceReader.Rejected rejected
                                ? "  rejected: " + rejected.reason().getMessage()
                                : "  passed over"));
                print("    " + Ascii.truncate(content(whole, record), SHOWN_CHARS, "..."));
            }
        }
        summarise(results);
    }

    /** The record as its paths see it. */
    private static String content(SourceReader whole, ConsumerRecord<byte[], byte[]> record) {
        if (record.value() == null) {
            return "(no value)";
        }
        try {
            return JsonText.of(requireNonNull(whole.select(record, true))[0]);
        } catch (InvalidEventException unreadable) {
            return new String(record.value(), UTF_8);
        }
    }

    private void summarise(List<SourceReader.Result> results) {
        List<Play> plays = results.stream()
                .filter(SourceReader.Mapped.class::isInstance)
                .map(result -> ((SourceReader.Mapped) result).play())
                .toList();
        int passedOver = Collections.frequency(results, SourceReader.Unmapped.PASSED_OVER);
        print("Records: %d. Plays: %d. Passed over: %d. Rejected: %d."
                .formatted(results.size(), plays.size(), passedOver, results.size() - plays.size() - passedOver));
        if (userIds.given() == null
                && plays.stream()
                        .anyMatch(play -> UserIdType.UUID.parseField(play.user().toString()) == null)) {
            print("These user ids are not UUIDs, so create the keyspace with `playlog schema --user-ids text`.");
        }
    }

    private void print(String line) {
        spec.commandLine().getOut().println(TerminalText.escape(line));
    }
}
