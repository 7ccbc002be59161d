package playlog.cassandra.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Folds a name or a query into what search compares: its letters and digits, without case, accents or a leading "the".
 * Stored rows hold these keys, so a change here needs a new table.
 */
final class SearchKeys {
    /** Keeps a cursor, which holds a key and a name, within a request line. */
    static final int MAX_CODE_POINTS = 256;

    /** Letters that Unicode does not decompose, as people type them without the key for them. */
    private static final Map<Integer, String> PLAIN_LETTERS = Map.of(
            (int) 'ß', "ss", (int) 'æ', "ae", (int) 'œ', "oe", (int) 'ø', "o", (int) 'đ', "d", (int) 'ð', "d",
            (int) 'þ', "th", (int) 'ł', "l", (int) 'ħ', "h");

    private static final CharMatcher AMPERSAND = CharMatcher.anyOf("&+＆＋");

    /** The scripts of South and Southeast Asia write their vowels as marks, and kana its voiced consonants. */
    private static final CharMatcher SPELLING_MARK =
            CharMatcher.inRange('\u0900', '\u1aaf').or(CharMatcher.inRange('\u3099', '\u309a'));

    /** Unicode's modifier letters, such as the ʻokina. */
    private static final CharMatcher LIKE_PUNCTUATION = CharMatcher.inRange('\u02b0', '\u02ff');

    private SearchKeys() {}

    /** A query's key, and a name's first. It reads an ampersand as "and". It is never empty, unless the text is. */
    static String of(String text) {
        return key(text, "and");
    }

    /** A name with an ampersand has a second key, for the queries that leave it out like any punctuation. */
    static List<String> all(String name) {
        return hasAmpersand(name)
                ? Stream.of(of(name), key(name, "")).distinct().toList()
                : List.of(of(name));
    }

    static boolean hasAmpersand(String name) {
        return AMPERSAND.matchesAnyOf(name);
    }

    private static String key(String text, String ampersand) {
        List<String> words = words(text);
        String key;
        if (words.stream().allMatch(AMPERSAND::matchesAllOf)) {
            // A name such as "!!!" has nothing else to be found by.
            key = CharMatcher.anyOf(" \t\r\n").removeFrom(text);
        } else {
            boolean hasArticle =
                    words.getFirst().equals("the") && words.stream().skip(1).anyMatch(AMPERSAND::matchesNoneOf);
            key = AMPERSAND.replaceFrom(String.join("", words.subList(hasArticle ? 1 : 0, words.size())), ampersand);
        }
        // Hangul was decomposed along with the accents.
        return truncated(Normalizer.normalize(key, Normalizer.Form.NFC));
    }

    /** The folded runs of letters and digits, and each ampersand. */
    private static List<String> words(String text) {
        StringBuilder folded = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFKD).codePoints().forEach(character -> fold(character, folded));
        return Splitter.on(' ').omitEmptyStrings().splitToList(folded);
    }

    private static void fold(int character, StringBuilder folded) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK) {
            if (matches(SPELLING_MARK, character)) {
                folded.appendCodePoint(character);
            }
        } else if (matches(AMPERSAND, character)) {
            folded.append(" & ");
        } else if (Character.isLetterOrDigit(character) && !matches(LIKE_PUNCTUATION, character)) {
            // Going through upper case unites the forms of sigma, and the Turkish i with the plain one.
            int lower = Character.toLowerCase(Character.toUpperCase(character));
            folded.append(PLAIN_LETTERS.getOrDefault(lower, Character.toString(lower)));
        } else {
            folded.append(' ');
        }
    }

    private static boolean matches(CharMatcher matcher, int character) {
        return Character.isBmpCodePoint(character) && matcher.matches((char) character);
    }

    private static String truncated(String key) {
        return key.codePointCount(0, key.length()) <= MAX_CODE_POINTS
                ? key
                : key.substring(0, key.offsetByCodePoints(0, MAX_CODE_POINTS));
    }
}
