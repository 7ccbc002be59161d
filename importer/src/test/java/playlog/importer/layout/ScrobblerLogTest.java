package playlog.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import playlog.importer.ImportFixture;

class ScrobblerLogTest {
    private static final String START = "#AUDIOSCROBBLER/1.1\n#TZ/UNKNOWN\n#CLIENT/Rockbox test\n";
    private static final String COLUMNS = String.join("\t", ScrobblerLog.COLUMNS) + "\n";
    private static final String ROWS =
            "The Gulls\tTide\tEbb\t2\t185\tL\t1700000000\t\nThe Gulls\tTide\tFlow\t3\t90\tS\t1700000200\t\n";

    @TempDir
    Path folder;

    static Stream<Named<UnaryOperator<String>>> changes() {
        return Stream.of(
                named("none", text -> text),
                named("no column line", text -> text.replace(COLUMNS, "")),
                named("column line with spaces", text -> text.replace(COLUMNS, COLUMNS.replace('\t', ' '))),
                named("only the column line", text -> text.replace(START, "")),
                named("seven columns", text -> text.replace(COLUMNS, "").replace("\t\n", "\n")),
                named("commas", text -> text.replace(COLUMNS, "").replace('\t', ',')),
                named("quotes", text -> text.replace("\t", "\"\t\"").replaceAll("(?m)^.+$", "\"$0\"")),
                named("title", text -> "My player\n\n" + text),
                named("CRLF", text -> text.replace("\n", "\r\n")));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void timesAreWallClockTimesAndSkippedTracksAreNotImported(UnaryOperator<String> change) {
        Path log = ImportFixture.file(folder, change.apply(START + COLUMNS + ROWS));

        ImportFixture run = ImportFixture.forUser(log, "--zone=Asia/Tokyo");

        assertThat(run.plays()).containsExactly("2023-11-14T13:13:20Z|Ebb|The Gulls|Tide|#2|185 s");
        assertThat(run.skips()).singleElement().asString().startsWith("rated S");
        assertThatThrownBy(() -> ImportFixture.forUser(log)).hasMessageContaining("--zone");
    }

    @Test
    void eachOfSeveralJoinedLogsHasTheZoneThatItStates() {
        String text = START.replace("UNKNOWN", "UTC") + ROWS + START + COLUMNS + ROWS;

        assertThat(ImportFixture.forUser(ImportFixture.file(folder, text), "--zone=Asia/Tokyo")
                        .plays())
                .map(play -> play.substring(0, 20))
                .containsExactly("2023-11-14T22:13:20Z", "2023-11-14T13:13:20Z");
    }

    @Test
    void quotesAddedByASpreadsheetAreStripped() {
        String text = START.replace("\n", "\t".repeat(7) + "\n") + ROWS.replace("Ebb", "\"Ebb \"\"live\"\"\"");

        assertThat(ImportFixture.forUser(ImportFixture.file(folder, text), "--zone=UTC")
                        .plays())
                .containsExactly("2023-11-14T22:13:20Z|Ebb \"live\"|The Gulls|Tide|#2|185 s");
    }

    @Test
    void namesAreTakenAsWrittenAndEveryRowIsAccountedFor() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.file(folder, START + """
                The Gu\t
                "Big" Ada\t\t"Ebb\t\t185\tL\t1700000000\t
                #1 Gull\t\t"Flow"\t\t185\tL\t1700000200\t
                <UNTAGGED>\t\t/music/tide.mp3\t\t185\tL\t1700000400\t
                # FAILED - Ada\t\tEbb\t\t185\tL\t1700000600\t
                """), "--zone=UTC");

        assertThat(run.plays())
                .containsExactly(
                        "2023-11-14T22:13:20Z|\"Ebb|\"Big\" Ada|185 s",
                        "2023-11-14T22:16:40Z|\"Flow\"|#1 Gull|185 s",
                        "2023-11-14T22:20:00Z|/music/tide.mp3|185 s");
        assertThat(run.skips())
                .containsExactly("rating: must be L or S [4]", "row: was marked as damaged by the player [8]");
    }
}
