package playlog.format;

import static java.time.ZoneOffset.UTC;

import com.ethlo.time.ITU;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The timestamp formats that events may use. Each is truncated to milliseconds. */
public final class Timestamps {
    private static final DateTimeFormatter COLON_OFFSET = iso8601("XXX");
    private static final DateTimeFormatter PLAIN_OFFSET = iso8601("X");
    private static final int SECONDS_AT = "2016-12-31T23:59".length();
    private static final String LEAP_SECOND = ":60";

    /** As seconds this is the year 5138 and as milliseconds 1973, so no legal play is ambiguous. */
    private static final BigDecimal NEXT_UNIT = BigDecimal.valueOf(100_000_000_000L);

    private static final int FINER_UNITS = 3;

    private Timestamps() {}

    /**
     * Reads ISO 8601 with an offset. A space may stand for the T. A leap second counts as the second before it.
     *
     * @throws DateTimeException if the text is anything else
     */
    public static Instant parse(String text) {
        if (!text.startsWith(LEAP_SECOND, SECONDS_AT)) {
            return parseOrdinary(text);
        }
        Instant instant = parseOrdinary(
                text.substring(0, SECONDS_AT) + ":59" + text.substring(SECONDS_AT + LEAP_SECOND.length()));
        if (LocalTime.ofInstant(instant, UTC).toSecondOfDay() != LocalTime.MAX.toSecondOfDay()) {
            throw new DateTimeException("Only a UTC day can end in a leap second");
        }
        return instant;
    }

    /**
     * Reads seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by size.
     *
     * @throws DateTimeException if the number is too large for any of them
     */
    public static Instant ofEpoch(BigDecimal number) {
        BigDecimal seconds = number;
        for (int unit = 0; seconds.abs().compareTo(NEXT_UNIT) >= 0; unit++) {
            if (unit == FINER_UNITS) {
                throw new DateTimeException("Too large for an epoch time");
            }
            seconds = seconds.movePointLeft(3);
        }
        return Instant.ofEpochMilli(seconds.movePointRight(3).longValue());
    }

    private static Instant parseOrdinary(String text) {
        // RFC 3339, which nearly every producer sends, has a much faster parser than the general one.
        if (text.length() >= 20 && text.charAt(SECONDS_AT) == ':' && text.endsWith("Z") && text.indexOf(',') < 0) {
            return Instant.ofEpochMilli(ITU.parseDateTime(text).toInstant().toEpochMilli());
        }
        DateTimeFormatter format = text.startsWith(":", text.length() - 3) ? COLON_OFFSET : PLAIN_OFFSET;
        return format.parse(text.replace(' ', 'T').replace(',', '.'), Instant::from)
                .truncatedTo(ChronoUnit.MILLIS);
    }

    private static DateTimeFormatter iso8601(String offsetPattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                .appendPattern(offsetPattern)
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
