package playlog.load.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.json.JsonEventWriter;
import playlog.load.verify.VerificationResult.Kind;
import playlog.model.Play;
import playlog.model.PlayKey;

class HistoryDiffTest {
    private static final UUID USER = new UUID(1, 2);
    private static final List<Play> HISTORY = List.of(play(30), play(20), play(10));

    @Test
    void identicalPlaysMatch() {
        VerificationResult verification = compare(List.of(item(30), item(20), item(10)));

        assertThat(verification.allMatch()).isTrue();
        assertThat(verification.count(Kind.SAME)).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aMissingPlayIsFoundAtAnyIndex(int index) {
        var items = new ArrayList<>(List.of(item(30), item(20), item(10)));
        items.remove(index);

        assertThat(compare(items).examples())
                .containsExactly(
                        "missing: user " + USER + " at " + HISTORY.get(index).timestamp());
    }

    @ParameterizedTest
    @CsvSource({"0,40", "1,25", "1,20", "3,10", "3,5"})
    void anExtraOrDuplicatePlayIsFoundAtAnyIndex(int index, int second) {
        var items = new ArrayList<>(List.of(item(30), item(20), item(10)));
        items.add(index, item(second));

        assertThat(compare(items).mismatchSummary()).isEqualTo("0 missing, 1 extra, 0 different");
    }

    @ParameterizedTest
    @ValueSource(strings = {"title", "performer", "album_title", "album_year", "number", "length", "played_ms"})
    void aChangedOrDroppedFieldIsNamed(String field) {
        var changed = item(20);
        changed.compute(field, (_, value) -> value instanceof Integer number ? (Object) (number + 1) : value + " ");
        var dropped = item(10);
        dropped.remove(field);

        assertThat(compare(List.of(item(30), changed, dropped)).examples())
                .hasSize(2)
                .allMatch(mismatch -> mismatch.startsWith("different") && mismatch.endsWith(", in " + field));
    }

    @Test
    void playsOutOfOrderDoNotPass() {
        assertThat(compare(List.of(item(20), item(30), item(10))).allMatch()).isFalse();
    }

    private static VerificationResult compare(List<Map<String, Object>> items) {
        var verification = new VerificationResult(HISTORY.size());
        var diff = new HistoryDiff(USER, HISTORY.iterator(), verification);
        items.forEach(diff::accept);
        diff.finish();
        return verification;
    }

    private static Play play(int second) {
        return new Play(USER, new PlayKey(Play.EARLIEST.plusSeconds(second), "Title", "Performer", "Album", 1999, 3))
                .withLength(200)
                .withPlayedMs(150_000);
    }

    private static Map<String, Object> item(int second) {
        try {
            var item = new ObjectMapper()
                    .readValue(JsonEventWriter.toJson(play(second)), new TypeReference<Map<String, Object>>() {});
            item.remove("user_id");
            return item;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
