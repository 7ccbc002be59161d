package playlog.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import playlog.model.Album;
import playlog.model.Performer;
import playlog.model.Track;

class CatalogReaderTest {
    @TempDir
    Path folder;

    @Test
    void readsEveryLayoutOfAFolder() throws IOException {
        write("a.csv", "performer,year,title,genre\nThe Gulls,1999,Tide,Folk\n");
        write("p.csv", "name,type,country,founded,born,died\nAda Reed,artist,Wales,,1950,\n");
        write("t.csv", "album_title,album_year,genre,number,title\nTide,1999,Unknown,1,Ebb\n");

        assertThat(CatalogReader.events(folder))
                .containsExactly(
                        new Album("Tide", 1999, "The Gulls", "Folk"),
                        new Performer("Ada Reed", "musician", "Wales", 1950, null, null),
                        new Track("Tide", 1999, 1, "Ebb", null));
    }

    @Test
    void namesWhatAFileHoldsInstead() throws IOException {
        Path users = write("u.jsonl", "{\"id\":\"" + ImportFixture.USER + "\",\"name\":\"Ada\"}\n");
        Path plays = write("h.csv", "time,artist,track\n1700000000,The Gulls,Ebb\n");

        assertThatThrownBy(() -> CatalogReader.events(users)).hasMessageContaining("no catalog entries");
        assertThatThrownBy(() -> CatalogReader.events(plays)).hasMessageContaining("a listening history");
        assertThatThrownBy(() -> CatalogReader.events(folder.resolve("none"))).hasMessageContaining("does not exist");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
