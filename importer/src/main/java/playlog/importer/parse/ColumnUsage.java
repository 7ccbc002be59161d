package playlog.importer.parse;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import playlog.format.Field;

/** Records which columns or JSON keys of one file fed each field, and which were ignored. */
public final class ColumnUsage {
    /** A JSON file can have new keys in every row. */
    static final int MAX_NAMES = 1000;

    static final int MAX_NAME_CHARS = 100;

    private final Map<String, String> keysByName = new LinkedHashMap<>();
    private final Map<Field, List<String>> keysByField = new EnumMap<>(Field.class);

    static String shortened(String name) {
        if (name.length() <= MAX_NAME_CHARS) {
            return name;
        }
        int end = MAX_NAME_CHARS - "...".length();
        return name.substring(0, Character.isLowSurrogate(name.charAt(end)) ? end - 1 : end) + "...";
    }

    /** The name is the file's own spelling of the {@link Row#key key}. */
    void found(String key, String name) {
        if (keysByName.size() < MAX_NAMES && !name.isBlank()) {
            keysByName.putIfAbsent(shortened(name), shortened(key));
        }
    }

    public void used(String key, Field field) {
        List<String> keys = keysByField.computeIfAbsent(field, _ -> new ArrayList<>());
        if (!keys.contains(key)) {
            keys.add(key);
        }
    }

    /** The names that each field was taken from. */
    public Map<Field, List<String>> fields() {
        Map<Field, List<String>> fields = new EnumMap<>(Field.class);
        keysByField.forEach(
                (field, keys) -> fields.put(field, keys.stream().map(this::name).toList()));
        return fields;
    }

    public List<String> ignored() {
        Set<String> used = keysByField.values().stream().flatMap(List::stream).collect(toSet());
        // "album" may be null in one row and hold "album.name" in the next.
        Set<String> objects = keysByName.values().stream()
                .filter(key -> key.contains("."))
                .map(key -> key.substring(0, key.lastIndexOf('.')))
                .collect(toSet());
        return keysByName.entrySet().stream()
                .filter(column -> !used.contains(column.getValue()) && !objects.contains(column.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private String name(String key) {
        return keysByName.entrySet().stream()
                .filter(column -> column.getValue().equals(key))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(key);
    }
}
