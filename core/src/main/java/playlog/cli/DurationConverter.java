package playlog.cli;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Durations as options spell them: 250ms, 30s, 5m, 12h or 90d. A bare number is seconds. */
public final class DurationConverter {
    private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d|)");

    private DurationConverter() {}

    public static Duration parse(String text) {
        Matcher parts = SPELLING.matcher(text.strip());
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a duration such as 250ms, 30s, 5m, 12h or 90d");
        }
        ChronoUnit unit = switch (parts.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            default -> ChronoUnit.SECONDS;
        };
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }
}
