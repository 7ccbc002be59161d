package playlog.api.paging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import playlog.api.history.InMemoryTables;
import playlog.cassandra.select.PageKey;
import playlog.model.PlayKey;

class CursorTest {
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_=";

    @Property(seed = "1")
    void roundTripsInItsOwnListOnly(@ForAll("pageKeys") PageKey pageKey) {
        String cursor = Cursor.encode("mine", pageKey);

        assertThat(cursor).matches("[\\w-]+");
        assertThat(Cursor.decode("mine", cursor)).isEqualTo(pageKey);
        assertThat(Cursor.decode("yours", cursor)).isNull();
    }

    @Property(seed = "2", tries = 30)
    void isRefusedWithAnyCharacterChangedAddedOrCutOff(@ForAll("pageKeys") PageKey pageKey) {
        String cursor = Cursor.encode("list", pageKey);
        List<String> damaged = new ArrayList<>();
        for (int at = 0; at <= cursor.length(); at++) {
            damaged.add(cursor.substring(0, at));
            for (String other : ALPHABET.split("", -1)) {
                damaged.add(cursor.substring(0, at) + other + cursor.substring(Math.min(at + 1, cursor.length())));
            }
        }

        assertThat(damaged.stream().filter(text -> Cursor.decode("list", text) != null))
                .containsOnly(cursor);
    }

    @Property(seed = "3")
    void arbitraryTextAndBytesAreRefused(@ForAll String text, @ForAll byte[] bytes) {
        assertThat(Cursor.decode("list", text)).isNull();
        assertThat(Cursor.decode("list", Base64.getUrlEncoder().withoutPadding().encodeToString(bytes)))
                .isNull();
    }

    @Property(seed = "4")
    void aForgedPageKeyOnlyChoosesWhereTheListResumes(@ForAll("pageKeys") PageKey pageKey) {
        var tables = new InMemoryTables(InMemoryTables.series("2024-05-01T00:00:00Z", 3, "Time"));

        assertThat(tables.source(InMemoryTables.ALL_TIME)
                        .read(pageKey, 10, () -> false)
                        .toCompletableFuture()
                        .join())
                .isEqualTo(tables.plays.stream()
                        .filter(play -> play.timestamp().isBefore(pageKey.timestamp()))
                        .toList());
    }

    @Provide
    Arbitrary<PageKey> pageKeys() {
        var texts = Arbitraries.of("a", " ", "é", "\0", "🎵", "曲")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
        var numbers = Arbitraries.integers();
        return Combinators.combine(
                        Arbitraries.longs().map(Instant::ofEpochMilli), texts, numbers, numbers, texts, texts)
                .as((time, album, year, number, title, performer) ->
                        new PageKey(new PlayKey(time, title, performer, album, year, number)));
    }
}
