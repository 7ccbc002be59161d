package playlog.load.report;

import java.time.Duration;
import java.util.Locale;

/** Formats counts and durations for reports and messages. */
public final class NumberFormats {
    private NumberFormats() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(double number) {
        return count(Math.round(number));
    }

    public static String time(double millis) {
        if (millis >= 1000) {
            return String.format(Locale.ROOT, millis < 10_000 ? "%.2f s" : "%,.1f s", millis / 1000);
        }
        return String.format(Locale.ROOT, millis < 100 ? "%.1f ms" : "%.0f ms", millis);
    }

    /** In the syntax of a command-line option, such as {@code 500ms}. */
    public static String option(Duration duration) {
        return duration.toMillisPart() == 0 ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }
}
