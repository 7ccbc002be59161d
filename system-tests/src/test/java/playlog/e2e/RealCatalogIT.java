package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.fixture.Samples;
import playlog.fixture.TestServers;

/** The real catalog, from its CSV files through Kafka to the catalog queries. */
class RealCatalogIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static Deployment playlog;
    private static JsonNode report;

    /** The catalog belongs to no user, so it would get in the way of the tests that share a deployment. */
    @BeforeAll
    static void importTheCatalog() throws IOException {
        Path catalog = Samples.file("catalog");
        playlog = new Deployment(TestServers.shared()).withSchema();
        RunningService ingester = playlog.ingest(Map.of());
        report = JSON.readTree(
                playlog.start("import", catalog.toString(), "--json").succeeds().out());
        playlog.api();
        playlog.awaitIngested();
        ingester.close();
    }

    @AfterAll
    static void stop() {
        if (playlog != null) {
            playlog.close();
        }
    }

    @Test
    void everyRowIsPublishedAndTheSharedAlbumsAreListed() {
        assertThat(report.get("published").asInt()).isEqualTo(5_536 + 3_219 + 36_747);
        assertThat(report.get("values_left_out").asInt()).isZero();
        assertThat(report.get("albums_with_several_performers")).hasSize(19);
        assertThat(playlog.broker().deadLetters()).isEmpty();
    }

    @Test
    void findsAPerformer() throws IOException {
        assertThat(get("performers?name=The+Beatles")).isEqualTo(JSON.readTree("""
                        {"name": "The Beatles", "kind": "band", "country": "England", "founded": 1957}"""));
    }

    @Test
    void listsAPerformersAlbumsNewestFirst() throws IOException {
        List<JsonNode> albums = all("albums", "performer=The+Beatles");

        assertThat(albums).map(RealCatalogIT::describe).contains("Magical Mystery Tour 1967 The Beatles");
        assertThat(albums).map(album -> album.get("year").asInt()).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void anAlbumIsListedUnderEachOfItsPerformers() throws IOException {
        List<JsonNode> shared = all("albums", "title=Hymns&year=1986");
        assertThat(shared.getFirst().get("performers")).hasSize(2);
        for (JsonNode album : report.get("albums_with_several_performers")) {
            for (JsonNode performer : album.get("performers")) {
                assertThat(all("albums", "performer=" + ApiClient.escape(performer.asText())))
                        .anyMatch(listed -> listed.get("title").equals(album.get("title"))
                                && album.get("performers").equals(listed.get("performers")));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Dark Side of the Moon, album",
        "Beatles, performer",
        "rock, genre",
        "ac dc, performer",
        "simon and garfunkel, performer"
    })
    void searchFindsNamesAsPeopleTypeThem(String query, String type) throws IOException {
        assertThat(get("search?limit=3&q=" + ApiClient.escape(query)).findValuesAsText("type"))
                .contains(type);
    }

    @Test
    void theSpellingsOfATitleLeadToAllItsTracks() throws IOException {
        List<JsonNode> tracks = new ArrayList<>();
        for (JsonNode result : get("search?q=Bridge+over+troubled+water").get("results")) {
            if (result.get("type").asText().equals("track")
                    && result.get("name").asText().equalsIgnoreCase("Bridge over troubled water")) {
                tracks.addAll(all(
                        "tracks", "title=" + ApiClient.escape(result.get("name").asText())));
            }
        }
        assertThat(tracks).hasSize(47).allMatch(track -> track.has("performer"));
    }

    @Test
    void findsAlbumsByTitleAndYear() throws IOException {
        assertThat(all("albums", "title=20+Greatest+Hits"))
                .map(RealCatalogIT::describe)
                .containsExactly("20 Greatest Hits 2002 Slim Whitman", "20 Greatest Hits 1982 The Beatles");
        assertThat(all("albums", "title=Magical+Mystery+Tour&year=1967"))
                .map(album -> album.get("performer").asText() + ", "
                        + album.get("genre").asText())
                .containsExactly("The Beatles, Rock");
    }

    @Test
    void pagingThroughAGenreGivesEachAlbumOnce() throws IOException {
        assertThat(all("albums", "genre=Classical")).hasSize(8);
        assertThat(all("albums", "genre=Rock"))
                .map(album -> album.get("title").asText() + " " + album.get("year"))
                .hasSize(1_506)
                .doesNotHaveDuplicates();
    }

    @Test
    void findsTracksByTitleAndByAlbum() throws IOException {
        assertThat(all("tracks", "title=Let+It+Be"))
                .map(track -> track.get("album_year").asInt())
                .hasSize(6)
                .startsWith(2003);
        assertThat(all("tracks", "album_title=Magical+Mystery+Tour&album_year=1967"))
                .map(track -> track.get("number").asInt())
                .hasSize(11)
                .isSorted();
    }

    private static String describe(JsonNode album) {
        return album.get("title").asText() + " " + album.get("year") + " "
                + album.get("performer").asText();
    }

    private static List<JsonNode> all(String kind, String query) throws IOException {
        List<JsonNode> items = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = get(kind + "?" + query + cursor);
            page.get(kind).forEach(items::add);
            cursor = page.has("next_cursor")
                    ? "&cursor=" + URLEncoder.encode(page.get("next_cursor").asText(), UTF_8)
                    : null;
        }
        return items;
    }

    private static JsonNode get(String pathAndQuery) throws IOException {
        var response = playlog.api().get("/v1/" + pathAndQuery);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }
}
