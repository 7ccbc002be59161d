package playlog.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.api.history.InMemoryTables;
import playlog.api.history.TimeRange;
import playlog.api.paging.Cursor;
import playlog.format.Field;

class QueryParametersTest {
    private static final List<String> KNOWN = List.of("limit", "month", "from", "to", "cursor", "title", "year", "tz");

    @ParameterizedTest
    @CsvSource({"'', 50", "limit=1, 1", "limit=007, 7", "limit=1001, 1000", "limit=99999999999999999999, 1000"})
    void theLimitHasADefaultAndACeiling(String query, int limit) {
        assertThat(new QueryParameters(query, KNOWN).limit()).isEqualTo(limit);
    }

    @ParameterizedTest
    @CsvSource({
        "2020-09-15, 2020-09-15T00:00:00Z",
        "2020-09-15T21:13:13Z, 2020-09-15T21:13:13Z",
        "2020-09-15T23:13:13%2B02:00, 2020-09-15T21:13:13Z",
        "2020-09-15T23:13:13.5+02:00, 2020-09-15T21:13:13.500Z",
        "2020-09-15+16:13:13-05:00, 2020-09-15T21:13:13Z",
        "2016-12-31T23:59:60Z, 2016-12-31T23:59:59Z",
        "1600204393000, 2020-09-15T21:13:13Z"
    })
    void aBoundIsADateOrATimestamp(String text, Instant instant) {
        assertThat(TimeRange.requested(new QueryParameters("from=" + text, KNOWN))
                        .from())
                .isEqualTo(instant);
    }

    @ParameterizedTest
    @CsvSource({
        "AC/DC, AC/DC",
        "AC%2FDC, AC/DC",
        "a;b=c, a;b=c",
        "Mike+%2B+Co+%26+Sons, Mike + Co & Sons",
        "+Bjo%CC%88rk%20, Björk",
        "BjÃ¶rk, Björk"
    })
    void textIsDecodedTrimmedAndComposed(String sent, String text) {
        assertThat(new QueryParameters("title=" + sent, KNOWN).text(Field.TITLE))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "limit=0",
                "limit=-1",
                "limit=1.5",
                "limit=",
                "limit=1&limit=2",
                "limt=5",
                "month=2020-13",
                "month=2020-9",
                "from=2020",
                "from=20200915",
                "from=2020-02-30",
                "to=2020-09-15T21:13:13",
                "from=2021-01-01&to=2020-01-01",
                "cursor=",
                "tz=Mars/Olympus",
                "tz=%2B02:00",
                "tz=",
                "year=24",
                "title=+",
                "title=100%",
                "year=MCMLXVII"
            })
    void aBadParameterIsNamed(String query) {
        assertThatThrownBy(() -> useAll(query))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith(query.substring(0, query.indexOf('=')) + ": ");
    }

    @Property(seed = "1", tries = 3000)
    void anyQueryIsUsedOrRefusedAsBad(@ForAll("queries") String query) {
        try {
            useAll(query);
        } catch (Problem refused) {
            assertThat(refused.status().code()).isEqualTo(400);
        }
    }

    @Provide
    Arbitrary<String> queries() {
        var values = Arbitraries.oneOf(
                Arbitraries.strings().withChars("0123456789-+:.TZ%&=#é").ofMaxLength(26),
                Arbitraries.of("0000-01", "9999-12", "%2B999999999-12-31T23:59:59Z", "-999999999-01-01T00:00:00Z"));
        return Combinators.combine(Arbitraries.of(KNOWN), values).as((name, value) -> name + "=" + value);
    }

    private static void useAll(String text) {
        var query = new QueryParameters(text, KNOWN);
        new InMemoryTables(List.of())
                .source(TimeRange.requested(query))
                .read(Cursor.requested(query, "list"), query.limit(), () -> false);
        if (query.has(Field.TITLE)) {
            query.text(Field.TITLE);
        }
        if (query.has(Field.YEAR)) {
            query.whole(Field.YEAR);
        }
    }
}
