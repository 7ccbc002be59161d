package playlog.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine;
import playlog.format.CatalogRules;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.UserIdType;
import playlog.format.json.JsonEventReader;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.PlayKey;

/** One {@code playlog import --print --json} that ran to its end. */
public record ImportFixture(List<Event> events, JsonNode report) {
    public static final UUID USER = UUID.fromString("0b0e7c52-6f0a-4d3e-8a41-5c2d9e7f1a63");

    public static ImportFixture of(Path file, String... options) {
        var out = new StringWriter();
        var err = new StringWriter();
        execute(out, err, Stream.concat(Stream.of("--print", "--json", file.toString()), Stream.of(options)));
        try {
            List<Event> events = new ArrayList<>();
            for (String line : out.toString().lines().toList()) {
                RawFields fields = JsonEventReader.read(line.getBytes(UTF_8));
                events.add(
                        fields.has(Field.USER_ID)
                                ? EventRules.listening(fields, UserIdType.UUID, Instant.now())
                                : fields.has(Field.ID)
                                        ? EventRules.user(fields, UserIdType.UUID)
                                        : CatalogRules.event(fields));
            }
            JsonNode report = new ObjectMapper().readTree(err.toString());
            assertThat(report.get("published").asInt()).isEqualTo(events.size());
            assertThat(report.get("read").asInt())
                    .isEqualTo(events.size()
                            + report.get("duplicates").asInt()
                            + report.get("skipped").asInt());
            return new ImportFixture(events, report);
        } catch (IOException | InvalidEventException e) {
            throw new AssertionError(e);
        }
    }

    public static ImportFixture forUser(Path file, String... options) {
        return of(
                file,
                Stream.concat(Stream.of("--user=" + USER), Stream.of(options)).toArray(String[]::new));
    }

    /** The report as it is printed. */
    public static String text(Path file, String... options) {
        var out = new StringWriter();
        execute(
                out,
                new StringWriter(),
                Stream.concat(Stream.of("--dry-run", "--user=" + USER, file.toString()), Stream.of(options)));
        return out.toString();
    }

    public static Play play(String start, String title, String performer, String album) {
        return new Play(USER, new PlayKey(Instant.parse(start), title, performer, album, 0, 0));
    }

    public static Path file(Path folder, String text) {
        return file(folder, text.getBytes(UTF_8));
    }

    /** JSON is written with apostrophes for its quotes. */
    public static Path json(Path folder, String text) {
        return file(folder, text.replace('\'', '"'));
    }

    /** The name says nothing about the content. */
    public static Path file(Path folder, byte[] bytes) {
        try {
            return Files.write(Files.createTempFile(folder, "file", ""), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The arguments alternate between names and contents. */
    public static byte[] zip(String... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry(entries[i]));
                zip.write(entries[i + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** Each play's values that are known, without its user, such as {@code 2024-01-01T10:00:00Z|Ebb|The Gulls|185 s}. */
    public List<String> plays() {
        return events.stream()
                .map(Play.class::cast)
                .map(play -> Stream.of(
                                play.timestamp().toString(),
                                play.title(),
                                play.performer(),
                                play.albumTitle(),
                                play.number() == 0 ? "" : "#" + play.number(),
                                play.length() == null ? "" : play.length() + " s",
                                play.playedMs() == null ? "" : play.playedMs() + " ms")
                        .filter(value -> !value.isEmpty())
                        .collect(joining("|")))
                .toList();
    }

    public String layout() {
        return report.at("/files/0/layout").asText();
    }

    public List<String> passedOver() {
        return report.get("passed_over")
                .valueStream()
                .map(file -> Path.of(file.get("file").asText()).getFileName().toString())
                .toList();
    }

    public int count(String name) {
        return report.get(name).asInt();
    }

    /** Each reason for skipping, followed by its lines. */
    public List<String> skips() {
        return reasons("skipped_reasons");
    }

    public List<String> droppedValues() {
        return reasons("values_left_out_reasons");
    }

    private List<String> reasons(String name) {
        return report.findValues(name).stream()
                .flatMap(JsonNode::valueStream)
                .map(reason -> reason.get("reason").asText() + " " + reason.get("lines"))
                .toList();
    }

    private static void execute(Writer out, Writer err, Stream<String> arguments) {
        var command = new ImportCommand();
        new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .parseArgs(arguments.toArray(String[]::new));
        command.run();
    }
}
