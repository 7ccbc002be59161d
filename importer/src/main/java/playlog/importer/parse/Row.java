package playlog.importer.parse;

import com.fasterxml.jackson.core.JsonToken;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;

/**
 * One CSV record or JSON object. Values are looked up by normalised {@link #key key}, so case and punctuation in names
 * do not matter.
 */
public final class Row {
    /** Marks a key that is given twice. */
    static final Object REPEATED = new Object();

    private final long line;
    private final Map<String, @Nullable Object> values;
    private @Nullable String defect;

    Row(long line) {
        this(line, new HashMap<>());
    }

    Row(long line, Map<String, @Nullable Object> values) {
        this.line = line;
        this.values = values;
    }

    /** A row that is counted, but whose values cannot be trusted. */
    static Row malformed(long line, String defect) {
        Row row = new Row(line);
        row.defect = defect;
        return row;
    }

    /** The name's letters and digits in lower case. "Track #" is the track number, and lastfmstats' "Date#sam" the date. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            if (next == '#' && !key.isEmpty()) {
                return i == name.length() - 1 ? key + "number" : key.toString();
            }
            if (Character.isLetterOrDigit(next)) {
                key.append(Character.toLowerCase(next));
            }
        }
        return key.toString();
    }

    /** A text or number as trimmed text, and anything else as the empty string. */
    public static String asText(@Nullable Object value) {
        return value instanceof String || value instanceof Number
                ? value.toString().strip()
                : "";
    }

    /** A JSON boolean, or what a CSV makes of one. */
    public static boolean isTrue(@Nullable Object value) {
        String text = asText(value);
        return Boolean.TRUE.equals(value) || text.equalsIgnoreCase("true") || text.equals("1") || text.equals("1.0");
    }

    public static boolean isFalse(@Nullable Object value) {
        String text = asText(value);
        return Boolean.FALSE.equals(value) || text.equalsIgnoreCase("false") || text.equals("0") || text.equals("0.0");
    }

    public static boolean isNested(@Nullable Object value) {
        return value instanceof Map
                || value instanceof List
                || (value instanceof JsonToken token && token.isStructStart());
    }

    void put(String key, @Nullable Object value) {
        // A name without letters or digits has the empty key, which layouts use for "no such column".
        if (key.isEmpty()) {
            return;
        }
        int keysBefore = values.size();
        values.put(key, value);
        if (values.size() == keysBefore) {
            values.put(key, REPEATED);
        }
    }

    public long line() {
        return line;
    }

    public void requireWellFormed() throws InvalidEventException {
        if (defect != null) {
            throw new InvalidEventException("row", defect);
        }
    }

    public Set<String> keys() {
        return values.keySet();
    }

    /** Whether the row has this key, even with an empty value. */
    public boolean has(String key) {
        return values.containsKey(key);
    }

    public boolean has(String... keys) {
        for (String key : keys) {
            if (!values.containsKey(key)) {
                return false;
            }
        }
        return true;
    }

    /** The given column names that the row lacks. */
    public List<String> missing(String... names) {
        return Stream.of(names).filter(name -> !has(key(name))).toList();
    }

    /** The first of these keys that the row has, or the empty string. */
    public String firstOf(List<String> keys) {
        for (String key : keys) {
            if (values.containsKey(key)) {
                return key;
            }
        }
        return "";
    }

    /** The value with the type it has in the file. */
    public @Nullable Object value(String key) throws InvalidEventException {
        Object value = values.get(key);
        if (value == REPEATED) {
            throw new InvalidEventException(key, "is given twice");
        }
        return value;
    }

    public String text(String key) {
        return asText(values.get(key));
    }
}
