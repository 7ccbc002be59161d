package playlog.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.cli.FailureException;
import playlog.importer.ImportFixture;

class ForeignJsonTest {
    private static final String EBB = "2023-11-14T22:13:20Z|Ebb";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'artist': 'Ada', 'album': 'Tide'",
                "'artistName': 'Ada', 'album_title': 'Tide'",
                "'artists': ['Ada'], 'albumName': 'Tide'",
                "'performer': 'Ada', 'album': 'Tide'",
                "'user_id': '$', 'type': 'play', 'artist_name': 'Ada', 'album': 'Tide'"
            })
    void jsonThatResemblesEventsKeepsItsArtistAndAlbum(String keys) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, "[" + row(keys) + "]"));

        assertThat(run.plays()).containsExactly(EBB + "|Ada|Tide");
        assertThat(run.layout()).isEqualTo("JSON of plays");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'by': 'Ada'",
                "'name': 'Ada'",
                "'url': 'https://example.org/'",
                "'artist': {'name': 'Ada'}",
                "'artists': [{'name': 'Ada'}]",
                "'user_id': '$', 'main_artist': 'Ada'"
            })
    void jsonWhoseArtistCannotBeFoundIsRefused(String keys) {
        assertThatThrownBy(() -> ImportFixture.forUser(ImportFixture.json(folder, row(keys))))
                .isInstanceOf(FailureException.class)
                .hasMessageMatching(".*(no key named artist|performer: must be text).*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'user_id': '$', 'device': 'phone', 'artist_id': 7", "'performer': null, 'device': 'phone'"})
    void anEventMayHaveUnknownKeys(String keys) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, row(keys)));

        assertThat(run.plays()).containsExactly(EBB);
        assertThat(run.layout()).isEqualTo("Playlog events");
    }

    @Test
    void aLaterRowOfAnEventFileDoesNotLoseItsArtistUnnoticed() {
        ImportFixture run = ImportFixture.forUser(
                ImportFixture.json(folder, row("'number': 0") + "\n" + row("'number': 1, 'artist': 'Ada'")));

        assertThat(run.plays()).containsExactly(EBB);
        assertThat(run.skips()).containsExactly("performer: is missing, though another key names an artist [2]");
    }

    @Test
    void aListInADownloadMayBeOfLikesAndIsNotTakenForPlays() throws IOException {
        Path zip = ImportFixture.file(
                folder, ImportFixture.zip("list.json", ("[" + row("'artist': 'Ada'") + "]").replace('\'', '"')));

        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContaining("holds no history");
    }

    private static String row(String keys) {
        return "{'timestamp': 1700000000, 'title': 'Ebb', " + keys.replace("$", ImportFixture.USER.toString()) + "}";
    }
}
