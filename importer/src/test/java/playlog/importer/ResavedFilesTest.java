package playlog.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static playlog.importer.ImportFixture.play;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.cli.FailureException;
import playlog.importer.source.PeekableReader;
import playlog.model.Event;

class ResavedFilesTest {
    private static final String HEADER = "uts,artist,album,track\n";
    private static final String WITH_HEADER =
            HEADER + "1331108100,Zoë,Tide,Ebb\n1331108400,Zoë,,\"Flow \"\"live\"\"\"\n";
    private static final String HEADERLESS =
            "Zoë,Tide,Ebb,07 Mar 2012 08:15\nZoë,,\"Flow \"\"live\"\"\",07 Mar 2012 08:20\n";
    private static final List<Event> PLAYS = List.of(
            play("2012-03-07T08:15:00Z", "Ebb", "Zoë", "Tide"),
            play("2012-03-07T08:20:00Z", "Flow \"live\"", "Zoë", ""));

    @TempDir
    Path folder;

    static Stream<Named<UnaryOperator<String>>> changes() {
        return Stream.of(
                named("BOM", text -> "\uFEFF" + text),
                named("CRLF", text -> text.replace("\n", "\r\n")),
                named("CR", text -> text.replace('\n', '\r')),
                named("semicolons", text -> text.replace(',', ';')),
                named("tabs", text -> text.replace(',', '\t')),
                named("spaces", text -> text.replace(",", ", ")),
                named("header case", text -> text.replace(HEADER, HEADER.toUpperCase(Locale.ROOT))),
                named("empty rows", text -> "\n" + text.replace("\n", "\n,,,\n \n")),
                named("title", text -> "My \"best, plays\nExported,today,,\n\n" + text),
                named("separator line", text -> "sep=;\n" + text.replace(',', ';')),
                named("trailing separator", text -> text.replace("\n", ",\n")),
                named("no last line break", String::strip),
                named("joined to itself", text -> text + text));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aResavedCsvGivesTheSamePlays(UnaryOperator<String> change) {
        for (String text : List.of(WITH_HEADER, HEADERLESS)) {
            ImportFixture run = read(change.apply(text));

            assertThat(run.events()).isEqualTo(PLAYS);
            assertThat(run.skips()).isEmpty();
        }
    }

    @Test
    void utf16WithAByteOrderMarkIsRead() {
        assertThat(ImportFixture.forUser(ImportFixture.file(folder, WITH_HEADER.getBytes(StandardCharsets.UTF_16)))
                        .events())
                .isEqualTo(PLAYS);
    }

    @Test
    void otherEncodingsAreRefusedAndNotGuessed() {
        assertThatThrownBy(() -> ImportFixture.forUser(
                        ImportFixture.file(folder, WITH_HEADER.getBytes(StandardCharsets.ISO_8859_1))))
                .hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void lineNumbersCountTitlesEmptyRowsAndBreaksInsideCells() {
        ImportFixture run = read(
                "Title\n\n" + HEADER + "1331108100,A,\"two\nlines\",B\n\nnever,A,,B\n1331108100,Earth, Wind,C,D\n");

        assertThat(run.skips())
                .satisfiesExactly(
                        skip -> assertThat(skip).startsWith("timestamp").endsWith("[7]"),
                        skip -> assertThat(skip).contains("more cells").endsWith("[8]"));
    }

    @Test
    void theMessageNamesWhatIsWrongWithTheFile() {
        assertThatThrownBy(() -> read("Title\nuts,album,track\n1331108100,Tide,Ebb\n"))
                .hasMessageContaining("no column named artist in its header on line 2");
        assertThatThrownBy(() -> read("My plays\n[\n{\"endTime\": 1}\n]\n"))
                .hasMessageContaining("text above the JSON that starts on line 2");
        assertThatThrownBy(() -> read(HEADER + "1.33111E+09,A,B,C\n")).hasMessageContaining("spreadsheet has rounded");
        assertThatThrownBy(() -> read(HEADER + "40975.34,A,B,C\n")).hasMessageContainingAll("No row", "day number");
        assertThatThrownBy(() -> read("")).hasMessageContaining("is empty");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "1331108100,A,B,C\n1331108400,A",
                HEADER + "1331108100,A,B,\"C",
                "[{\"endTime\": \"2022-03-01 10:00\", \"trackName\": \"Ebb\", \"msPlayed\": 4000}",
                "[{\"endTime\": \"2022-03-01 10:00\", \"trackName\": \"Ebb\", \"msPlayed\": 4000},\n{\"endT",
                "{\"timestamp\": 1331108100, \"title\": \"Ebb\"}\n{\"timestamp\": 13311"
            })
    void aTruncatedFileFails(String text) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(FailureException.class)
                .hasMessageMatching(".*, line \\d: .*(cut short|middle of a row).*");
    }

    @Test
    void aRowPastTheLimitIsRefused() {
        assertThatThrownBy(() -> read(HEADER + "1331108100,A,B,\"" + "x\n".repeat(PeekableReader.MAX_ROW_CHARS)))
                .hasMessageContainingAll("line 2", "1 MiB");
    }

    @Test
    void aRowOfTracksInsideTracksIsHeldOnlyOnce() {
        String nested = "{\"track\":".repeat(990) + "[" + "1,".repeat(400_000) + "1]" + "}".repeat(990);

        assertThatThrownBy(() -> read(nested)).hasMessageContaining("is JSON, but not from");
    }

    private ImportFixture read(String text) {
        return ImportFixture.forUser(ImportFixture.file(folder, text));
    }
}
