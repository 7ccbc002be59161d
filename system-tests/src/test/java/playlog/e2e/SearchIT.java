package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static playlog.fixture.ApiClient.escape;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.model.Album;
import playlog.model.CatalogEvent;
import playlog.model.Track;

/** Other tests share the catalog, so each here looks only at the results that are its own. */
class SearchIT {
    private static final String LONG = "Zq" + "ﷺ".repeat(680);
    private static final List<String> TITLES = List.of(
            "Zq",
            "ZQ!",
            "The Zq",
            "Zq & Yz",
            "Zq and Yz",
            "Zq/Yz",
            "Zq Ölig",
            "Z",
            "Z 9",
            "Za",
            "Zzz",
            "Zя",
            LONG,
            "The The",
            "Theory",
            "!!!",
            "!!",
            "夜",
            "夜に駆ける",
            "夜曲",
            "Юг",
            "Юла",
            "Ю2");

    private final ApiClient api = new ApiClient(Deployment.shared().api());

    @BeforeAll
    static void storeCatalog() {
        List<CatalogEvent> catalog =
                new ArrayList<>(List.of(new Album("Zq", 1990, "Zq", "Zq"), new Album("Zq", 1991, "Zq", "Zq")));
        TITLES.forEach(title -> catalog.add(new Track("Searched", 1990, catalog.size(), title, null)));
        Deployment.shared().store(catalog);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zq        | The Zq; ZQ!; Zq; Zq & Yz; Zq and Yz; Zq Ölig; Zq/Yz; $long
            THE ZQ OL | Zq Ölig
            zq an     | Zq & Yz; Zq and Yz
            zq & yz   | Zq & Yz; Zq and Yz
            zq yz     | Zq & Yz; Zq/Yz
            z         | Z; Z 9; Za; The Zq; ZQ!; Zq; Zq & Yz; Zq and Yz; Zq Ölig; Zq/Yz; $long; Zzz; Zя
            the       | The The; Theory
            the the   | The The; Theory
            !!        | !!; !!!
            夜        | 夜; 夜に駆ける; 夜曲
            夜に      | 夜に駆ける
            ю         | Ю2; Юг; Юла
            """)
    void namesComeOnceAndWholeMatchesFirstAtAnyLimit(String query, String expected) {
        for (int limit : List.of(1, 4, 1000)) {
            assertThat(api.all("/v1/search?q=" + escape(query), "results", limit))
                    .filteredOn(result -> result.get("type").asText().equals("track"))
                    .map(result -> result.get("name").asText())
                    .filteredOn(TITLES::contains)
                    .containsExactly(expected.replace("$long", LONG).split("; "));
        }
    }

    @Test
    void aNameIsAResultOnceForEachType() {
        assertThat(api.all("/v1/search?q=zq", "results", 2))
                .filteredOn(result -> result.get("name").asText().equals("Zq"))
                .map(result -> result.get("type").asText())
                .containsExactly("album", "genre", "performer", "track");
    }

    @Test
    void aRunOfNamesWithTwoKeysIsListedOnce() {
        List<String> names =
                IntStream.range(100, 160).mapToObj(n -> "Yq & " + n).toList();
        Deployment.shared().store(new Album("Run", 1990, names, null));

        for (int limit : List.of(7, 60)) {
            assertThat(api.all("/v1/search?q=yq", "results", limit))
                    .map(result -> result.get("name").asText())
                    .isEqualTo(names);
        }
    }

    @Test
    void aWrongRequestNamesItsParameter() {
        String cursor =
                api.get(200, "/v1/search?q=zq&limit=1").get("next_cursor").asText();

        assertThat(api.get(400, "/v1/search?q=z&cursor=" + cursor)
                        .get("parameter")
                        .asText())
                .isEqualTo("cursor");
        assertThat(api.get(400, "/v1/search?q=+").get("detail").asText()).isEqualTo("q: is required");
        assertThat(api.get(400, "/v1/search?q=" + "x".repeat(2049))
                        .get("detail")
                        .asText())
                .endsWith("the limit is 2048");
    }
}
