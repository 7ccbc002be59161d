package playlog.importer.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.importer.ImportFixture;
import playlog.model.Play;
import playlog.model.PlayKey;

class InputFilesTest {
    private static final String HISTORY =
            "[{\"endTime\": \"2022-03-01 10:00\", \"artistName\": \"A\", \"trackName\": \"Ebb\", \"msPlayed\": 0}]";
    private static final int DIRECTORY_CRC = 16;
    private static final int DIRECTORY_SIZE = 24;

    @TempDir
    Path folder;

    @Test
    void aDownloadsOtherFilesArePassedOverAndNamed() throws IOException {
        Path zip = ImportFixture.file(
                folder,
                ImportFixture.zip(
                        "Data/Read_Me.pdf", "%PDF-1.7",
                        "Data/Playlist1.json", "{\"playlists\": [" + "{\"name\": \"Mix\"},".repeat(100_000) + "{}]}",
                        "Data/Follow.json", "[{\"id\": \"" + new UUID(1, 1) + "\", \"name\": \"Mix\"}]",
                        "Data/Payments.json", "[]",
                        "Data/pinned.jsonl", "",
                        "Data/StreamingHistory0.json", HISTORY,
                        "__MACOSX/._Stream\033[2Jing.json", "\0\5\26\7"));

        ImportFixture run = ImportFixture.forUser(zip);

        assertThat(run.events())
                .containsExactly(new Play(
                                ImportFixture.USER,
                                new PlayKey(Instant.parse("2022-03-01T10:00:00Z"), "Ebb", "A", "", 0, 0))
                        .withPlayedMs(0));
        assertThat(run.report().get("passed_over")).hasSize(6);
        assertThat(ImportFixture.text(zip))
                .contains("Passed over " + zip + "/Data/Read_Me.pdf")
                .doesNotContain("\033");
    }

    @Test
    void overlappingFilesInAFolderAddNothing() throws IOException {
        ImportFixture.file(folder, HISTORY);
        ImportFixture.file(Files.createDirectory(folder.resolve("older")), ImportFixture.zip("history.json", HISTORY));

        ImportFixture run = ImportFixture.forUser(folder);

        assertThat(run.events()).hasSize(1);
        assertThat(run.count("duplicates")).isOne();
    }

    @Test
    void anUnknownFileFailsWhenNamedOrAlone() throws IOException {
        String unknown = "{\"username\": \"kim\"}";

        assertThatThrownBy(() -> ImportFixture.forUser(ImportFixture.file(folder, unknown)))
                .hasMessageContaining("is JSON, but not from");
        assertThatThrownBy(() ->
                        ImportFixture.forUser(ImportFixture.file(folder, ImportFixture.zip("user.json", unknown))))
                .hasMessageContainingAll("holds no history", "user.json");
    }

    @Test
    void aTruncatedHistoryIsNotPassedOver() throws IOException {
        Path zip = ImportFixture.file(folder, ImportFixture.zip("a.json", HISTORY, "b.json", HISTORY.substring(0, 20)));

        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContainingAll("b.json", "cut short");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n'country': 'XX'\n}\n}\n",
                "{\n'username': 'kim',\n'email': ,\n'birthdate': '1990-01-01'\n}",
                "{'username': 'kim', 'email': }",
                "[{'searchQuery': 'gulls'},\n{'searchQ"
            })
    void malformedJsonThatIsClearlyNotAHistoryIsPassedOverUnlessNamed(String text) throws IOException {
        ImportFixture run = ImportFixture.forUser(
                ImportFixture.file(folder, ImportFixture.zip("a.json", HISTORY, "b.json", text.replace('\'', '"'))));

        assertThat(run.events()).hasSize(1);
        assertThat(run.passedOver()).containsExactly("b.json");
        assertThatThrownBy(() -> ImportFixture.forUser(ImportFixture.json(folder, text)))
                .hasMessageContaining("malformed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'endTime': '2022-03-01 10:00', 'trackName': , 'msPlayed': 0}]",
                "[{'trackName': 'Ebb' 'msPlayed': 0, 'ts': '2022-03-01T10:00:00Z'}]",
                "{'username': 'kim', 'scrobbles': [{'track': 'Ebb', 'art",
                "{'username': 'kim', 'scrobbles': [{'track': 'Ebb', 'artist': 'A', 'date': 1700000000000}",
                "[{'note': 'mine'}, {'listened_at': 1700000000, 'track_meta"
            })
    void malformedJsonThatMayBeAHistoryStopsTheImport(String text) throws IOException {
        Path zip = ImportFixture.file(folder, ImportFixture.zip("a.json", HISTORY, "b.json", text.replace('\'', '"')));

        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContainingAll("b.json", "malformed");
    }

    @Test
    void aDamagedZipIsRefused() throws IOException {
        byte[] whole = ImportFixture.zip("a.json", HISTORY);

        assertThatThrownBy(() ->
                        ImportFixture.forUser(ImportFixture.file(folder, Arrays.copyOf(whole, whole.length - 30))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() ->
                        ImportFixture.forUser(ImportFixture.file(folder, withDirectoryField(whole, DIRECTORY_CRC, 1))))
                .hasMessageContaining("wrong checksum");
    }

    @Test
    void aZipThatExpandsPastTheLimitIsRefusedBeforeItIsRead() throws IOException {
        Path zip = ImportFixture.file(
                folder,
                withDirectoryField(ImportFixture.zip("a.json", HISTORY), DIRECTORY_SIZE, InputFiles.MAX_ZIP_BYTES + 1));

        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContaining("limit of 2 GiB");
    }

    @Test
    void aZipIsReadNoFurtherThanTheSizeItStates() throws IOException {
        Path zip = ImportFixture.file(
                folder,
                withDirectoryField(
                        ImportFixture.zip("a.json", HISTORY + " ".repeat(999)), DIRECTORY_SIZE, HISTORY.length()));

        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContaining("damaged");
    }

    /** The zip with one number changed in its directory's entry. */
    private static byte[] withDirectoryField(byte[] zip, int offset, long number) {
        int entry = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        byte[] changed = zip.clone();
        ByteBuffer.wrap(changed).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + offset, (int) number);
        return changed;
    }
}
