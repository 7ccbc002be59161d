package playlog.cassandra.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchKeysTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            The Dark Side Of The Moon | dark side of the moon
            Beatles                   | the beatles
            AC/DC                     | ac dc
            AC/DC                     | acdc
            Simon & Garfunkel         | simon and garfunkel
            Simon & Garfunkel         | simon garfunkel
            Simon and Garfunkel       | simon&garfunkel
            Florence + the Machine    | florence and the machine
            Don’t Stop                | don't stop
            Motörhead                 | MOTORHEAD
            Røyksopp                  | royksopp
            Großstadt                 | GROSSSTADT
            Işık İstanbul             | isik istanbul
            Οδυσσεύς                  | ΟΔΥΣΣΕΥΣ
            Kamakawiwoʻole            | kamakawiwo'ole
            ＡＫＢ４８                 | akb48
            ｶﾞﾗｽ                      | ガラス
            The The                   | the
            !!!                       | ! ! !
            """)
    void aNameMatchesAsPeopleTypeIt(String name, String query) {
        assertThat(SearchKeys.all(name)).contains(SearchKeys.of(query));
    }

    @ParameterizedTest
    @CsvSource({"Theory, ory", "The, The The The", "!!!, ???", "ガラス, カラス", "किला, कला", "한국, 하"})
    void otherTextsDoNotMatch(String name, String query) {
        assertThat(SearchKeys.of(name)).doesNotStartWith(SearchKeys.of(query));
    }

    @Property(seed = "1", tries = 2000)
    void caseAccentsPunctuationAndAnArticleDoNotCount(@ForAll("words") List<String> words, @ForAll Random random) {
        StringBuilder typed = new StringBuilder(random.nextBoolean() ? "" : "THE ");
        for (char letter : String.join(" ", words).toCharArray()) {
            typed.append(random.nextBoolean() ? letter : Character.toUpperCase(letter))
                    .append(List.of("", "", "\u0301", "\u0308", ".", "’", " - ").get(random.nextInt(7)));
        }

        assertThat(SearchKeys.of(Normalizer.normalize(typed, Normalizer.Form.NFC)))
                .isEqualTo(String.join("", words));
    }

    @Property(seed = "2", tries = 5000)
    void everyBeginningOfAKeyFindsItsBucket(@ForAll("texts") String name) {
        for (String key : SearchKeys.all(name)) {
            assertThat(key.codePoints().count()).isBetween(1L, (long) SearchKeys.MAX_CODE_POINTS);
            for (int end = 0; end < key.length(); ) {
                end = key.offsetByCodePoints(end, 1);
                assertThat(NameBuckets.covering(key.substring(0, end)))
                        .contains(NameBuckets.of(key))
                        .hasSizeLessThanOrEqualTo(32);
            }
        }
    }

    @Property(seed = "3", tries = 5000)
    void bucketsAreInTheOrderOfTheirKeys(
            @ForAll("characters") String first, @ForAll("characters") String one, @ForAll("characters") String other) {
        List<String> buckets = NameBuckets.covering(first);

        assertThat(Stream.of("", one, other)
                        .sorted(Comparator.comparingInt(
                                second -> second.codePoints().sum()))
                        .map(second -> buckets.indexOf(NameBuckets.of(first + second))))
                .isSorted();
    }

    @Example
    void aKeyIsCutAtItsLimit() {
        assertThat(SearchKeys.of("ﷺ".repeat(600))).hasSize(SearchKeys.MAX_CODE_POINTS);
    }

    @Provide
    Arbitrary<List<String>> words() {
        return Arbitraries.strings()
                .withChars("abciosz19дσ")
                .ofMinLength(1)
                .ofMaxLength(6)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> characters() {
        return Arbitraries.oneOf(
                        Arbitraries.integers().between(0, 0x7f),
                        Arbitraries.integers().between(0x370, 0x4ff),
                        Arbitraries.integers().between(0, Character.MAX_CODE_POINT))
                .filter(character -> Character.getType(character) != Character.SURROGATE)
                .map(Character::toString);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(characters(), Arbitraries.of("the", " ", "&", "\u00a0"))
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts))
                .filter(text -> !text.isBlank());
    }
}
