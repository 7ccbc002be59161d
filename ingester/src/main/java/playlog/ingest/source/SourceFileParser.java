package playlog.ingest.source;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.PlayFields;
import playlog.format.json.JsonRecords;
import playlog.ingest.source.format.SourceFormat;

/** Reads a source file. A mistake names its line and what is allowed. */
public final class SourceFileParser {
    private static final List<String> SETTINGS =
            List.of("topic", "format", "when", "fields", "attributes", "unique_keys", "check_mapping");
    private static final List<String> FIELDS = PlayFields.and(Field.USER_ID).stream()
            .filter(field -> field != Field.ATTRIBUTES)
            .map(Field::key)
            .toList();
    private static final Pattern TOPIC = Pattern.compile("[\\w.-]{1,249}");
    private static final Pattern BAD_ESCAPE = Pattern.compile("~(?![01])");

    private final List<JsonPointer> pointers = new ArrayList<>();

    private SourceFileParser() {}

    public static SourceFile read(Path path) {
        YamlValue file = YamlValue.read(path);
        Map<String, YamlValue> settings = file.members(SETTINGS);
        YamlValue topic = file.required("topic");
        if (!TOPIC.matcher(topic.text()).matches()) {
            throw topic.error("must be one topic's name, of letters, digits, dots, dashes and underscores");
        }
        return new SourceFile(
                path,
                topic.text(),
                choice(settings.get("format"), SourceFormat.values()),
                choice(settings.get("unique_keys"), false, true),
                choice(settings.get("check_mapping"), true, false),
                new SourceFileParser()
                        .mapping(file.required("fields"), settings.get("when"), settings.get("attributes")));
    }

    private Mapping mapping(YamlValue fields, @Nullable YamlValue when, @Nullable YamlValue attributes) {
        Map<Field, Mapping.FieldRule> rules = new EnumMap<>(Field.class);
        fields.members(FIELDS).forEach((key, value) -> {
            Field field = requireNonNull(Field.withKey(key));
            rules.put(field, rule(field, value));
        });
        fields.required(Field.USER_ID.key());
        YamlValue timestamp = fields.required(Field.TIMESTAMP.key());
        if (!rules.containsKey(Field.TITLE) && !rules.containsKey(Field.TRACK_ID)) {
            throw fields.error("needs title or track_id");
        }
        boolean timestampIsEnd = timestamp.hasMembers()
                && choice(timestamp.members().get("is"), "start", "end").equals("end");
        if (timestampIsEnd && !rules.containsKey(Field.PLAYED_MS)) {
            throw timestamp.error("is the play's end, so fields needs played_ms to tell its start");
        }
        List<Mapping.Condition> conditions = members(when).values().stream()
                .map(value -> new Mapping.Condition(path(value.name(), value), Set.copyOf(value.texts())))
                .toList();
        Map<String, Mapping.ValuePath> attributePaths = new LinkedHashMap<>();
        members(attributes).forEach((name, value) -> attributePaths.put(name, path(value.text(), value)));
        return new Mapping(List.copyOf(pointers), conditions, rules, timestampIsEnd, attributePaths);
    }

    private Mapping.FieldRule rule(Field field, YamlValue value) {
        List<String> options = switch (field) {
            case TIMESTAMP -> List.of("path", "is");
            case LENGTH, PLAYED_MS -> List.of("path", "unit");
            default -> List.of("path");
        };
        YamlValue unit = value.hasMembers() ? value.members(options).get("unit") : null;
        YamlValue path = value.hasMembers() ? value.required("path") : value;
        // The power of ten that turns the record's unit into the field's.
        int scale = field == Field.LENGTH
                ? (choice(unit, "s", "ms").equals("ms") ? -3 : 0)
                : (choice(unit, "ms", "s").equals("s") ? 3 : 0);
        return new Mapping.FieldRule(path(path.text(), path), scale);
    }

    private Mapping.ValuePath path(String text, YamlValue place) {
        if (text.equals("key")) {
            return Mapping.ValuePath.KEY;
        }
        if (!text.startsWith("/")
                || BAD_ESCAPE.matcher(text).find()
                || text.split("/", -1).length > JsonRecords.MAX_NESTING) {
            throw place.error("needs a JSON Pointer, such as /track/artists/0/name, or `key`");
        }
        JsonPointer pointer = JsonPointer.compile(text);
        if (!pointers.contains(pointer)) {
            pointers.add(pointer);
        }
        return new Mapping.ValuePath(text, pointers.indexOf(pointer));
    }

    private static Map<String, YamlValue> members(@Nullable YamlValue value) {
        return value == null ? Map.of() : value.members();
    }

    /** The first choice is the default. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    private static <T> T choice(@Nullable YamlValue value, T... choices) {
        return value == null ? choices[0] : value.oneOf(List.of(choices));
    }
}
