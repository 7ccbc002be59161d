package playlog.importer.parse;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.Timestamps;

/** Parses one file's timestamps in any supported format, and aborts the import on an ambiguous one. */
public final class TimestampParser {
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    private static final Pattern EPOCH = Pattern.compile("\\d{1,20}(\\.\\d{1,20})?");
    private static final Pattern DAY_NUMBER = Pattern.compile("[3-6]\\d{4}(\\.\\d+)?");
    private static final Pattern DATE_TIME = Pattern.compile("""
            (?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?
            (\\d{1,4}|[a-z]{3,9}) ([-/.\\h]+) (\\d{1,2}|[a-z]{3,9}) [-/.,\\h]+ (\\d{1,4})
            (?:T|,?\\h+(?:at\\h)?)
            (\\d{1,2}):(\\d\\d) (?::(\\d\\d)(?:[.,](\\d{1,9}))?)? \\h*([ap]m)?
            \\h*(?:(Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)?|[a-z]{3,4})
            """, Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);
    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();

    /** A spreadsheet shows, and saves, six digits of a long number. */
    private static final int SPREADSHEET_DIGITS = 6;

    /** No timestamp is longer, and DATE_TIME takes quadratic time on a run of spaces. */
    private static final int MAX_CHARS = 100;

    private final @Nullable ZoneId zone;
    private final @Nullable DateOrder givenOrder;
    private @Nullable DateOrder seenOrder;

    public TimestampParser(@Nullable ZoneId zone, @Nullable DateOrder givenOrder) {
        this.zone = zone;
        this.givenOrder = givenOrder;
    }

    public Instant parse(String text, @Nullable ZoneId layoutZone) throws InvalidEventException {
        if (text.isEmpty()) {
            throw new InvalidEventException(Field.TIMESTAMP, "is required");
        }
        if (text.length() > MAX_CHARS) {
            throw unreadable();
        }
        try {
            if (text.indexOf(':') < 0) {
                return epoch(text);
            }
            if (isPlainUtc(text)) {
                return Timestamps.parse(text);
            }
            Matcher match = DATE_TIME.matcher(text);
            if (match.matches()) {
                return date(match)
                        .atTime(time(match))
                        .atZone(zone(match, layoutZone))
                        .toInstant();
            }
            throw unreadable();
        } catch (DateTimeException | NumberFormatException _) {
            throw unreadable();
        }
    }

    /** For a device that counts the seconds since 1970 on its wall clock, as if that showed UTC. */
    public Instant parseWallClock(String text) throws InvalidEventException {
        Instant time = parse(text, null);
        return text.indexOf(':') >= 0
                ? time
                : time.atOffset(UTC).atZoneSimilarLocal(givenZone()).toInstant();
    }

    /** Like 2024-07-01T12:00:00Z, which most services write and which has a much faster parser than DATE_TIME. */
    private static boolean isPlainUtc(String text) {
        boolean endsAfterSeconds = text.length() == 20 || (text.length() == 24 && text.charAt(19) == '.');
        return endsAfterSeconds && text.endsWith("Z") && text.charAt(4) == '-' && text.startsWith("T", 10);
    }

    private static Instant epoch(String text) throws InvalidEventException {
        if (NumberNormalizer.hasExponent(text) && new BigDecimal(text).precision() <= SPREADSHEET_DIGITS) {
            throw new AbortImportException(
                    "a spreadsheet has rounded the time to a form like 1.27047E+09. Import the original file.");
        }
        String number = NumberNormalizer.whole(text);
        if (!EPOCH.matcher(number).matches()) {
            throw unreadable();
        }
        if (DAY_NUMBER.matcher(number).matches()) {
            throw new InvalidEventException(
                    Field.TIMESTAMP, "is a spreadsheet's day number; format the column as date and time");
        }
        return Timestamps.ofEpoch(new BigDecimal(number));
    }

    private LocalDate date(Matcher match) {
        String first = match.group(1);
        String second = match.group(3);
        String third = match.group(4);
        return switch (order(first, match.group(2), second, third)) {
            case DMY -> LocalDate.of(year(third), month(second), Integer.parseInt(first));
            case MDY -> LocalDate.of(year(third), month(first), Integer.parseInt(second));
            case YMD -> LocalDate.of(year(first), month(second), Integer.parseInt(third));
        };
    }

    private DateOrder order(String first, String separator, String second, String third) {
        if (!NumberNormalizer.isDigits(first)) {
            return DateOrder.MDY;
        }
        if (first.length() == 4) {
            return DateOrder.YMD;
        }
        if (!NumberNormalizer.isDigits(second)) {
            return givenOrder == DateOrder.YMD && third.length() <= 2 ? DateOrder.YMD : DateOrder.DMY;
        }
        int a = Integer.parseInt(first);
        int b = Integer.parseInt(second);
        boolean yearIsLast = third.length() == 4;
        DateOrder known = givenOrder != null ? givenOrder : seenOrder;
        if (yearIsLast && (a > 12) != (b > 12)) {
            seenOrder = a > 12 ? DateOrder.DMY : DateOrder.MDY;
            if (known != null && known != seenOrder) {
                throw new AbortImportException("the date's order of day and month contradicts "
                        + (givenOrder != null
                                ? "--date-order. Correct the option."
                                : "an earlier row's. Correct the file."));
            }
            return seenOrder;
        }
        if (givenOrder != null) {
            return givenOrder;
        }
        if (yearIsLast && known != null) {
            return known;
        }
        // Dates written with dots have the day first in every locale.
        if (yearIsLast && (a == b || a > 12 || separator.startsWith("."))) {
            return DateOrder.DMY;
        }
        throw new AbortImportException(
                "the order of day and month cannot be told from the date. Pass --date-order dmy, mdy or ymd.");
    }

    private static int year(String digits) {
        return Integer.parseInt(digits) + (digits.length() == 2 ? 2000 : 0);
    }

    /** Returns 0, which LocalDate rejects, for an unknown month name. */
    private static int month(String text) {
        if (NumberNormalizer.isDigits(text)) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        for (int i = 0; i < MONTHS.size(); i++) {
            if (MONTHS.get(i).startsWith(start)) {
                return i + 1;
            }
        }
        return 0;
    }

    private static LocalTime time(Matcher match) {
        int hour = Integer.parseInt(match.group(5));
        String amPm = match.group(9);
        if (amPm != null && hour <= 12) {
            hour = hour % 12 + (amPm.equalsIgnoreCase("pm") ? 12 : 0);
        }
        String second = match.group(7);
        String fraction = match.group(8);
        return LocalTime.of(
                hour,
                Integer.parseInt(match.group(6)),
                second == null ? 0 : Integer.parseInt(second),
                fraction == null ? 0 : Integer.parseInt((fraction + "00").substring(0, 3)) * 1_000_000);
    }

    private ZoneId zone(Matcher match, @Nullable ZoneId layoutZone) {
        if (match.group(11) != null) {
            return ZoneOffset.of(match.group(11));
        }
        if (match.group(10) != null) {
            return UTC;
        }
        return layoutZone != null ? layoutZone : givenZone();
    }

    private ZoneId givenZone() {
        if (zone == null) {
            throw new AbortImportException(
                    "the time has no UTC offset. Pass the zone it was written in, such as --zone UTC or --zone Europe/Berlin.");
        }
        return zone;
    }

    private static InvalidEventException unreadable() {
        return new InvalidEventException(Field.TIMESTAMP, "is neither a date with a time of day nor an epoch number");
    }
}
