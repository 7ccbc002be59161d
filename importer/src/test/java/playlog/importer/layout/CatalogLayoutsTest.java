package playlog.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.importer.ImportFixture;
import playlog.model.Album;
import playlog.model.CatalogDelete;
import playlog.model.Performer;
import playlog.model.Track;
import playlog.model.TrackKey;

class CatalogLayoutsTest {
    @TempDir
    Path folder;

    @Test
    void theRowsOfAnAlbumAreMergedWhereverTheyStand() {
        Path file = ImportFixture.file(folder, """
                performer,year,title,genre
                Ada,1999,Live,Folk
                Ada,1999,Live,Folk
                Bo,2000,Live,Jazz
                Bo,1999,Live,Jazz
                Cy,1999,Live,
                """);

        ImportFixture run = ImportFixture.of(file);

        assertThat(run.events())
                .hasSize(4)
                .last()
                .isEqualTo(new Album("Live", 1999, List.of("Ada", "Bo", "Cy"), "Jazz"));
        assertThat(run.count("duplicates")).isOne();
        assertThat(run.report().get("albums_with_several_performers"))
                .hasToString("[{\"title\":\"Live\",\"year\":1999,\"performers\":[\"Ada\",\"Bo\",\"Cy\"]}]");
        assertThat(ImportFixture.text(file))
                .contains("1 album under more than one performer", "Live (1999): Ada; Bo; Cy");
    }

    @Test
    void eventsReplaceAndDeleteAlbumsInsteadOfMerging() {
        ImportFixture run = ImportFixture.of(ImportFixture.file(folder, """
                {"type":"track","album_title":"Live","album_year":1999,"number":1,"deleted":true}
                {"type":"album","title":"Live","year":1999,"performer":["Ada","Bo"]}
                {"type":"album","title":"Live","year":1999,"deleted":true}
                {"type":"album","title":"Live","year":1999,"performer":["Ada","Bo"]}
                {"type":"album","title":"Live","year":1999,"performer":"Cy","deleted":false}
                {"type":"album","title":"Live","year":1999,"number":1,"deleted":true}
                """));

        Album shared = new Album("Live", 1999, List.of("Ada", "Bo"), null);
        assertThat(run.events())
                .containsExactly(
                        new CatalogDelete(new TrackKey(shared.key(), 1)),
                        shared,
                        new CatalogDelete(shared.key()),
                        shared,
                        new Album("Live", 1999, "Cy", null));
        assertThat(run.skips()).containsExactly("deleted: cannot go with number, as it removes the whole album [6]");
        assertThat(run.report().get("albums_with_several_performers")).isEmpty();
    }

    @Test
    void anInvalidOptionalValueIsDroppedAndItsRowKept() {
        ImportFixture run = ImportFixture.of(ImportFixture.file(folder, """
                Name;Type;Country;Founded;Born;Died
                The Gulls;Band;Wales;1.990;1970;
                Ada;artist;;1999;c. 1950;2020
                Bo;choir;;;;
                ;band;;;;
                Total;;;3989;;
                End of list
                """));

        assertThat(run.events())
                .containsExactly(
                        new Performer("The Gulls", "band", "Wales", null, null, 1990),
                        new Performer("Ada", "musician", null, null, 2020, null),
                        new Performer("Bo", null, null, null, null, null));
        assertThat(run.droppedValues())
                .containsExactly(
                        "born: a band has no birth year [2]",
                        "born: must be a number [3]",
                        "founded: a musician has no founding year [3]",
                        "kind: must be musician or band [4]");
        assertThat(run.skips())
                .containsExactly("name: is required [5]", "a row of totals [6]", "row: has no separator [7]");
    }

    @Test
    void aTrackWithoutAUsableNumberIsSkipped() {
        ImportFixture run = ImportFixture.of(ImportFixture.file(
                folder, "album_title,album_year,number,title\nTide,1999,A1,Ebb\nTide,1999,2,Flow\n"));

        assertThat(run.events()).containsExactly(new Track("Tide", 1999, 2, "Flow", null));
        assertThat(run.skips()).containsExactly("number: must be a number [2]");
        assertThat(run.droppedValues()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            performer,year,title            | genre           | catalog albums
            performer,title,genre           | year            | catalog albums
            Year;Title;Genre                | performer       | catalog albums
            album_title,album_year,title    | number          | catalog tracks
            album_title,genre,number,title  | album_year      | catalog tracks
            name,country,founded,born,died  | type            | catalog performers
            type,country,founded,born,died  | name            | catalog performers
            name,type,country               | founded or born | catalog performers
            date,performer,year,genre       | track           | CSV of plays
            """)
    void aMissingColumnIsNamed(String header, String column, String layout) {
        assertThatThrownBy(() -> ImportFixture.of(ImportFixture.file(folder, header + "\n")))
                .hasMessageContainingAll("no column named " + column + " in its header on line 1", layout);
    }

    @Test
    void playsAreNeverTakenForTracks() {
        Path file = ImportFixture.file(
                folder, "played_at,album_title,album_year,number,title\n1700000000,Tide,1999,1,Ebb\n");

        assertThatThrownBy(() -> ImportFixture.of(file)).hasMessageContaining("no column named artist");
    }
}
