package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.format.json.JsonEventReader;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;

class CatalogRulesTest {
    private static final String ALBUM = "'type':'album','title':'Tide','year':1999";

    @Test
    void performersAreTrimmedAndEachKeptOnce() throws InvalidEventException {
        assertThat(read(ALBUM + ",'performer':['Bo',' Ada','Bo '],'deleted':false"))
                .isEqualTo(new Album("Tide", 1999, List.of("Bo", "Ada"), null));
    }

    @Test
    void aDeleteNeedsOnlyTheKeyAndMayRepeatTheEntry() throws InvalidEventException {
        assertThat(List.of(
                        read(ALBUM + ",'deleted':true"),
                        read(ALBUM + ",'performer':'Bo','genre':'Folk','deleted':true")))
                .containsOnly(new CatalogDelete(new AlbumKey("Tide", 1999)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            $album,'performer':[]                                       | performer: is required
            $album,'performer':['Bo','']                                | performer: must list only texts
            $album,'performer':['Bo',7]                                 | performer: must list only texts
            $album,'performer':'Bo','deleted':'true'                    | deleted: must be true or false
            $album,'performer':'Bo','deleted':1                         | deleted: must be true or false
            $album,'deleted':true,'deleted':false                       | deleted: is given twice
            $album,'number':3,'deleted':true                            | deleted: cannot go with number
            'type':'performer','name':'Bo','title':'Tide','deleted':true | deleted: cannot go with title
            'type':'album','title':'Tide','deleted':true                | year: is required
            'type':'track','album_title':'Tide','album_year':1,'title':'Ebb','deleted':true | number: is required
            """)
    void anUnclearEventIsRejected(String fields, String reason) {
        assertThatThrownBy(() -> read(fields.replace("$album", ALBUM))).hasMessageStartingWith(reason);
    }

    @ParameterizedTest
    @CsvSource({"101, 3, lists 101 names; the limit is 100", "3, 2000, lists 6000 bytes of names; the limit is 4096"})
    void theListOfPerformersIsLimited(int count, int length, String problem) {
        String names = IntStream.range(0, count)
                .mapToObj(("'%0" + length + "d'")::formatted)
                .collect(joining(","));

        assertThatThrownBy(() -> read(ALBUM + ",'performer':[" + names + "]")).hasMessage("performer: " + problem);
    }

    private static CatalogEvent read(String fields) throws InvalidEventException {
        return CatalogRules.event(JsonEventReader.read(("{" + fields.replace('\'', '"') + "}").getBytes(UTF_8)));
    }
}
