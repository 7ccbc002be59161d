package playlog.api.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.Timestamps;
import playlog.model.Play;

/** A request's query parameters. Each accessor throws a {@link Problem} that names a parameter it cannot use. */
public final class QueryParameters {
    public static final int MAX_LIMIT = 1000;

    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_PARAMETERS = 32;
    private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern POSITIVE = Pattern.compile("0*([1-9]\\d*)");
    private static final Pattern MONTH = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])");
    private static final Pattern YEAR = Pattern.compile("\\d{4}");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern EPOCH = Pattern.compile("\\d{1,19}(\\.\\d{1,9})?");

    /** An offset's plus sign, sent unescaped, arrives as a space. */
    private static final Pattern UNESCAPED_PLUS = Pattern.compile("(:[\\d.]+) (\\d\\d(:?\\d\\d)?)$");

    private static final Map<String, String> ZONE_IDS =
            Maps.uniqueIndex(ZoneId.getAvailableZoneIds(), id -> id.toLowerCase(Locale.ROOT));

    private final Map<String, String> values = new HashMap<>();

    /** Parses a query string, which may hold each known parameter once. */
    public QueryParameters(String query, List<String> known) {
        decode(query).forEach((name, given) -> {
            if (!known.contains(name)) {
                throw Problem.invalid(
                        name, "is unknown; this path takes " + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
            if (given.size() > 1) {
                throw Problem.invalid(name, "is given twice");
            }
            values.put(name, given.getFirst());
        });
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public boolean has(Field field) {
        return has(field.key());
    }

    /** Text under the same rules as in an event, so that it matches what was stored. */
    public String text(Field field) {
        try {
            return asEvent(field).requiredText(field);
        } catch (InvalidEventException e) {
            throw Problem.invalid(field.key(), e.problem());
        }
    }

    public int whole(Field field) {
        try {
            return asEvent(field).requiredWhole(field);
        } catch (InvalidEventException e) {
            throw Problem.invalid(field.key(), e.problem());
        }
    }

    public int limit() {
        return count("limit", DEFAULT_LIMIT, MAX_LIMIT);
    }

    /** A number of 1 or more. A larger one than the cap gives the cap. */
    public int count(String name, int otherwise, int cap) {
        String text = values.get(name);
        if (text == null) {
            return otherwise;
        }
        Matcher number = POSITIVE.matcher(text);
        if (!number.matches()) {
            throw Problem.invalid(name, "must be a whole number of 1 or more");
        }
        String digits = number.group(1);
        return digits.length() > 9 ? cap : Math.min(Integer.parseInt(digits), cap);
    }

    /** The constant that the parameter names, in any letter case. */
    public <E extends Enum<E>> E choice(String name, E otherwise) {
        String text = values.get(name);
        if (text == null) {
            return otherwise;
        }
        Set<E> choices = EnumSet.allOf(otherwise.getDeclaringClass());
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        name,
                        "must be one of "
                                + choices.stream()
                                        .map(Enum::name)
                                        .collect(joining(", "))
                                        .toLowerCase(Locale.ROOT)));
    }

    /** The value as it was sent. */
    public @Nullable String string(String name) {
        return values.get(name);
    }

    public @Nullable String cursor() {
        return values.get("cursor");
    }

    public @Nullable YearMonth month() {
        String text = values.get("month");
        if (text != null && !MONTH.matcher(text).matches()) {
            throw Problem.invalid("month", "must be a month such as 2020-09");
        }
        return text == null ? null : YearMonth.parse(text);
    }

    public @Nullable Year year() {
        String text = values.get("year");
        if (text != null && !YEAR.matcher(text).matches()) {
            throw Problem.invalid("year", "must be a year such as 2020");
        }
        return text == null ? null : Year.of(Integer.parseInt(text));
    }

    public ZoneId zone() {
        // The plus sign of Etc/GMT+5, sent unescaped, arrives as a space.
        String id =
                ZONE_IDS.get(values.getOrDefault("tz", "UTC").replace(' ', '+').toLowerCase(Locale.ROOT));
        if (id == null) {
            throw Problem.invalid("tz", "must be an IANA time zone such as America/Los_Angeles");
        }
        return ZoneId.of(id);
    }

    /** A date stands for its first instant in the {@link #zone}. */
    public Instant instant(String name, Instant otherwise) {
        String text = values.get(name);
        try {
            return text == null ? otherwise : parseInstant(text);
        } catch (DateTimeException _) {
            throw Problem.invalid(
                    name,
                    "must be a date such as 2020-09-15, or a timestamp with an offset such as 2020-09-15T21:13:13Z");
        }
    }

    private Instant parseInstant(String text) {
        if (DATE.matcher(text).matches()) {
            return LocalDate.parse(text).atStartOfDay(zone()).toInstant();
        }
        if (!EPOCH.matcher(text).matches()) {
            return Timestamps.parse(UNESCAPED_PLUS.matcher(text).replaceFirst("$1+$2"));
        }
        Instant instant = Timestamps.ofEpoch(new BigDecimal(text));
        if (instant.isBefore(Play.EARLIEST)) {
            throw new DateTimeException("More likely a year, or a date without dashes");
        }
        return instant;
    }

    private RawFields asEvent(Field field) {
        return new RawFields().set(field, values.get(field.key()));
    }

    private static Map<String, List<String>> decode(String query) {
        // curl sends accents unescaped, and Netty hands over each of their bytes as a character.
        String text = new String(query.getBytes(ISO_8859_1), UTF_8);
        try {
            return new QueryStringDecoder(text, UTF_8, false, MAX_PARAMETERS, true).parameters();
        } catch (IllegalArgumentException _) {
            String name = Stream.of(text.split("&"))
                    .filter(pair -> BAD_ESCAPE.matcher(pair).find())
                    .map(pair -> pair.replaceFirst("(?s)=.*", ""))
                    .findFirst()
                    .orElse("query");
            throw Problem.invalid(name, "has a % that starts no escape; write a percent sign as %25");
        }
    }
}
