package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static playlog.fixture.ApiClient.escape;
import static playlog.fixture.ApiClient.json;

import java.text.Normalizer;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.model.Album;
import playlog.model.Performer;
import playlog.model.Track;

/** Q1 to Q7. */
class CatalogQueriesIT {
    private static final String BAND = "AC/DC + Björk & Sons; 100% ?#=";
    private static final String GENRE = "Rock/Pop & R+B";
    private static final String SONG = "Café; s'il vous plaît";

    private final ApiClient api = new ApiClient(Deployment.shared().api());

    @BeforeAll
    static void storeCatalog() {
        Deployment.shared()
                .store(
                        new Performer(BAND, Performer.BAND, "Iceland", null, null, 1973),
                        new Album("B/W", 1980, BAND, GENRE),
                        new Album("A+B", 1980, BAND, GENRE),
                        new Album("C&D", 1980, BAND, null),
                        new Album("A+B", 2001, BAND, GENRE),
                        new Album("Trackless", 1975, BAND, GENRE),
                        new Track("A+B", 1980, 10, SONG, 200),
                        new Track("A+B", 1980, 2, SONG, null),
                        new Track("A+B", 1980, 1, "Overture to A+B", 60),
                        new Track("C&D", 1980, 1, SONG, null),
                        new Track("A+B", 2001, 5, SONG, null),
                        new Track("Never listed", 1960, 1, SONG, null));
    }

    @Test
    void aPerformerIsFoundByTheNameAsAnEventWouldStoreIt() {
        String loose = " " + Normalizer.normalize(BAND, Normalizer.Form.NFD) + "\t";

        assertThat(api.get(200, "/v1/performers?name=" + escape(loose)))
                .isEqualTo(json("{\"name\":\"%s\",\"kind\":\"band\",\"country\":\"Iceland\",\"founded\":1973}"
                        .formatted(BAND)));
        api.get(404, "/v1/performers?name=" + escape(BAND.toLowerCase(Locale.ROOT)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 1000})
    void listsComeInOrderAndOnceAtAnyLimit(int limit) {
        assertThat(albums("performer=" + escape(BAND), limit))
                .containsExactly("2001 A+B", "1980 A+B", "1980 B/W", "1980 C&D", "1975 Trackless");
        assertThat(albums("title=A%2BB", limit)).containsExactly("2001 A+B", "1980 A+B");
        assertThat(albums("title=A%2BB&year=1980", limit)).containsExactly("1980 A+B");
        assertThat(albums("title=A%2BB&year=1981", limit)).isEmpty();
        assertThat(albums("genre=" + escape(GENRE), limit))
                .containsExactly("2001 A+B", "1980 A+B", "1980 B/W", "1975 Trackless");
        assertThat(tracks("title=" + escape(SONG).replace("%3B", ";"), limit))
                .containsExactly("2001 A+B 5", "1980 A+B 2", "1980 A+B 10", "1980 C&D 1", "1960 Never listed 1");
        assertThat(tracks("album_title=A%2BB&album_year=1980", limit))
                .containsExactly("1980 A+B 1", "1980 A+B 2", "1980 A+B 10");
        assertThat(tracks("album_title=Trackless&album_year=1975", limit)).isEmpty();
    }

    @Test
    void itemsCarryWhatIsKnown() {
        assertThat(api.get(200, "/v1/albums?title=B/W").at("/albums/0"))
                .isEqualTo(json("{\"title\":\"B/W\",\"year\":1980,\"performer\":\"%s\",\"genre\":\"%s\"}"
                        .formatted(BAND, GENRE)));
        assertThat(api.all("/v1/tracks?album_title=A%2BB&album_year=1980", "tracks", 1))
                .last()
                .isEqualTo(json("""
                        {"album_title":"A+B","album_year":1980,"number":10,"title":"%s","length":200,"genre":"%s","performer":"%s"}
                        """.formatted(SONG, GENRE, BAND)));
        assertThat(api.get(200, "/v1/tracks?album_title=C%26D&album_year=1980").at("/tracks/0"))
                .isEqualTo(json(
                        "{\"album_title\":\"C&D\",\"album_year\":1980,\"number\":1,\"title\":\"%s\",\"performer\":\"%s\"}"
                                .formatted(SONG, BAND)));
    }

    @Test
    void aCursorWorksOnlyForItsOwnQuery() {
        String cursor = api.get(200, "/v1/albums?title=A%2BB&limit=1")
                .get("next_cursor")
                .asText();

        api.get(400, "/v1/albums?genre=A%2BB&cursor=" + cursor);
    }

    private Stream<String> albums(String query, int limit) {
        return api.all("/v1/albums?" + query, "albums", limit).stream()
                .map(album -> album.get("year") + " " + album.get("title").asText());
    }

    private Stream<String> tracks(String query, int limit) {
        return api.all("/v1/tracks?" + query, "tracks", limit).stream()
                .map(track ->
                        track.get("album_year") + " " + track.get("album_title").asText() + " " + track.get("number"));
    }
}
