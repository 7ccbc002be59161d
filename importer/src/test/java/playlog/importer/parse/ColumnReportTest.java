package playlog.importer.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import playlog.importer.ImportFixture;

class ColumnReportTest {
    @TempDir
    Path folder;

    @Test
    void eachColumnIsShownWithItsFieldOrAsIgnored() {
        Path file = ImportFixture.file(folder, """
                #,Date,Time (UTC),Song,Title,Artist Name,Year,,Mood
                1,2023-11-14,22:13:20,Ebb,Ms,The Gulls,1999,,calm
                """);

        ImportFixture run = ImportFixture.forUser(file);

        assertThat(run.report().at("/files/0/fields"))
                .hasToString(
                        "{\"timestamp\":[\"Date\",\"Time (UTC)\"],\"title\":[\"Song\"],\"performer\":[\"Artist Name\"]}");
        assertThat(ignored(run)).containsExactly("#", "Title", "Year", "Mood");
        assertThat(ImportFixture.text(file))
                .contains("took timestamp from \"Date\" and \"Time (UTC)\", title from \"Song\", performer from")
                .contains("ignored \"#\", \"Title\", \"Year\", \"Mood\"");
    }

    @Test
    void keysAreGatheredFromEveryRowOfAnEventFile() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, """
                {'timestamp': 1700000000, 'Title': 'Ebb', 'performer': 'Ada', 'device': null}
                {'timestamp': 1700000200, 'Title': 'Flow', 'played_ms': 5, 'genre': 'Folk', 'device': {'OS': 'x'}}
                """));

        assertThat(run.report().at("/files/0/fields").fieldNames())
                .toIterable()
                .containsExactly("timestamp", "title", "performer", "played_ms");
        assertThat(run.report().at("/files/0/fields/title/0").asText()).isEqualTo("Title");
        assertThat(ignored(run)).containsExactly("genre", "device.OS");
    }

    @Test
    void namesAreEscapedOnATerminalAndPreservedInJson() {
        String name = "a\033[2J\u009b\u202e\\";
        Path file = ImportFixture.file(folder, "time,artist,track," + name + "\n1700000000,A,B,\n");

        assertThat(ignored(ImportFixture.forUser(file))).containsExactly(name);
        assertThat(ImportFixture.text(file)).contains("ignored \"a\\u001b[2J\\u009b\\u202e\\\"");
        assertThat(ImportFixture.text(file, "--json")).doesNotContain("\033", "\u009b", "\u202e");
    }

    @Test
    void theReportStaysSmallHoweverManyAndLongTheKeysAre() {
        String rows = IntStream.range(0, 2 * ColumnUsage.MAX_NAMES)
                .mapToObj(i -> "{'time': %d, 'artist': 'A', 'track': 'B', '%d%s': 1}\n"
                        .formatted(1_700_000_000 + i, i, "🎵".repeat(ColumnUsage.MAX_NAME_CHARS)))
                .collect(joining());

        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, rows));

        assertThat(run.events()).hasSize(2 * ColumnUsage.MAX_NAMES);
        assertThat(ignored(run))
                .hasSize(ColumnUsage.MAX_NAMES - 3)
                .allSatisfy(name ->
                        assertThat(name).endsWith("🎵...").hasSizeLessThanOrEqualTo(ColumnUsage.MAX_NAME_CHARS));
    }

    private static List<String> ignored(ImportFixture run) {
        return run.report()
                .at("/files/0/ignored")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
