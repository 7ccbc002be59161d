package playlog.event;

import com.ethlo.time.ITU;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The spellings of an instant that events may use. Each is truncated to milliseconds. */
public final class Timestamps {
    private static final DateTimeFormatter ISO_8601 = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** As seconds this is the year 5138 and as milliseconds 1973, so no legal play is ambiguous. */
    private static final BigDecimal NEXT_UNIT = BigDecimal.valueOf(100_000_000_000L);

    private static final int FINER_UNITS = 3;

    private Timestamps() {}

    /**
     * Reads ISO 8601 with an offset. A space may stand for the T.
     *
     * @throws DateTimeException if the text is anything else
     */
    public static Instant parse(String text) {
        // RFC 3339, which nearly every producer sends, has a much faster parser than the general one.
        if (text.length() >= 20 && text.charAt(16) == ':' && text.endsWith("Z") && text.indexOf(',') < 0) {
            return Instant.ofEpochMilli(ITU.parseDateTime(text).toInstant().toEpochMilli());
        }
        return ISO_8601.parse(text.replace(' ', 'T').replace(',', '.'), Instant::from)
                .truncatedTo(ChronoUnit.MILLIS);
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
}
