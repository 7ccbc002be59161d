package playlog.importer.parse;

import java.math.BigDecimal;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Normalises numbers to the form that events accept. Unrecognised text is returned unchanged, for validation to reject.
 * Plain digits and empty text, the common cases, skip the regexes.
 */
public final class NumberNormalizer {
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:(?:[,'\\h]\\d{3})++|(?:\\.\\d{3}){2,}+)");
    private static final Pattern GROUPED_OR_DECIMAL = Pattern.compile("\\d{1,3}\\.\\d{3}");
    private static final Pattern EXPONENT = Pattern.compile("\\d(\\.\\d{1,20})?[eE]\\+?\\d{1,2}");
    private static final Pattern OUT_OF = Pattern.compile("(\\d+) ?(?:/|of) ?\\d+");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,2}):)?(\\d{1,3}):([0-5]\\d)");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d+,\\d{1,2}");
    private static final Pattern FIVE_DIGITS = Pattern.compile("[1-9]\\d{4,}+(\\.\\d++)?");

    private NumberNormalizer() {}

    public static String whole(String text) {
        if (isDigits(text)) {
            return text;
        }
        if (GROUPED.matcher(text).matches()) {
            return text.replaceAll("\\D", "");
        }
        if (GROUPED_OR_DECIMAL.matcher(text).matches()) {
            // 31.000 is 31 or 31000 depending on the locale, so it is made to fail validation.
            return text + "?";
        }
        return hasExponent(text) ? new BigDecimal(text).toPlainString() : text;
    }

    /** No year has a fraction, so 1.990 has one meaning. */
    public static String year(String text) {
        return !isDigits(text) && GROUPED_OR_DECIMAL.matcher(text).matches() ? text.replace(".", "") : whole(text);
    }

    /** Tags write "5/7" for the fifth of seven tracks. */
    public static String trackNumber(String text) {
        if (isDigits(text)) {
            return text;
        }
        Matcher outOf = OUT_OF.matcher(text);
        return outOf.matches() ? outOf.group(1) : whole(text);
    }

    /** Takes 215, 215.4, 215,4 and 3:35. */
    public static String seconds(String text) {
        if (isDigits(text)) {
            return text;
        }
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            int hours = clock.group(1) == null ? 0 : Integer.parseInt(clock.group(1));
            return Integer.toString(
                    hours * 3600 + Integer.parseInt(clock.group(2)) * 60 + Integer.parseInt(clock.group(3)));
        }
        if (DECIMAL_COMMA.matcher(text).matches()) {
            return text.replace(',', '.');
        }
        return hasExponent(text) ? whole(text) : text;
    }

    /** As seconds, 10,000 is nearly three hours, which few tracks last. */
    public static boolean looksLikeMillis(String seconds) {
        return seconds.length() > 3 && FIVE_DIGITS.matcher(whole(seconds)).matches();
    }

    public static Object secondsOfMillis(String text) {
        return converted(whole(text), millis -> millis / 1000);
    }

    public static Object millisOfSeconds(String text) {
        return converted(text, seconds -> seconds * 1000);
    }

    private static Object converted(String number, DoubleUnaryOperator conversion) {
        if (number.isEmpty()) {
            return number;
        }
        try {
            return conversion.applyAsDouble(Double.parseDouble(number));
        } catch (NumberFormatException _) {
            return number;
        }
    }

    static boolean hasExponent(String text) {
        return !isDigits(text) && EXPONENT.matcher(text).matches();
    }

    public static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }
}
