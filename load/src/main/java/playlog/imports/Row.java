package playlog.imports;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.event.InvalidEventException;

/** One CSV record or JSON object. Its values go by {@link #key keys}, so the spelling of a name does not matter. */
final class Row {
    private static final Object REPEATED = new Object();

    private final long line;
    private final Map<String, @Nullable Object> values = new HashMap<>();
    private @Nullable String defect;

    Row(long line) {
        this.line = line;
    }

    /** A row that is counted, but whose values cannot be trusted. */
    static Row broken(long line, String defect) {
        Row row = new Row(line);
        row.defect = defect;
        return row;
    }

    /** The name's letters and digits in lower case. "Track #" is the track number, and lastfmstats' "Date#sam" the date. */
    static String key(String name) {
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

    void put(String key, @Nullable Object value) {
        values.put(key, values.containsKey(key) ? REPEATED : value);
    }

    long line() {
        return line;
    }

    void requireIntact() throws InvalidEventException {
        if (defect != null) {
            throw new InvalidEventException("row", defect);
        }
    }

    /** Whether the row has all these keys, be their values empty or not. */
    boolean has(String... keys) {
        for (String key : keys) {
            if (!values.containsKey(key)) {
                return false;
            }
        }
        return true;
    }

    /** The first of these keys that the row has, or the empty string. */
    String firstOf(List<String> keys) {
        for (String key : keys) {
            if (values.containsKey(key)) {
                return key;
            }
        }
        return "";
    }

    /** The value with the type it has in the file. */
    @Nullable
    Object value(String key) throws InvalidEventException {
        Object value = values.get(key);
        if (value == REPEATED) {
            throw new InvalidEventException(key, "is given twice");
        }
        return value;
    }

    /** A text or number as trimmed text, and anything else as the empty string. */
    String text(String key) {
        Object value = values.get(key);
        return value instanceof String || value instanceof Number
                ? value.toString().strip()
                : "";
    }

    /** The text under the first of these keys that the row has. */
    String text(List<String> keys) throws InvalidEventException {
        String key = firstOf(keys);
        return value(key) == null ? "" : text(key);
    }
}
