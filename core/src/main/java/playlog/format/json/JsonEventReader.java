package playlog.format.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;

/** Reads a record of Playlog's own topics into its fields. */
public final class JsonEventReader {
    public static final int REGISTRY_HEADER_BYTES = 1 + Integer.BYTES;

    private JsonEventReader() {}

    public static RawFields read(byte @Nullable [] value) throws InvalidEventException {
        if (value == null) {
            throw new InvalidEventException("record", "has no value; a JSON object is required");
        }
        JsonRecords.checkSize(value.length);
        if (hasRegistryFraming(value)) {
            throw new InvalidEventException(
                    "record", "is in Schema Registry framing; send plain JSON, or read that topic as a source");
        }
        return JsonRecords.read(value, 0, JsonEventReader::fields);
    }

    /** A zero byte and a schema id. An object in UTF-16 can begin with a zero too. */
    public static boolean hasRegistryFraming(byte[] value) {
        return value.length >= REGISTRY_HEADER_BYTES && value[0] == 0 && value[1] != '{';
    }

    private static RawFields fields(JsonParser parser) throws IOException {
        RawFields fields = new RawFields();
        Set<Field> seen = EnumSet.noneOf(Field.class);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Field field = Field.withKey(key);
            parser.nextToken();
            if (field == null) {
                parser.skipChildren();
            } else {
                Object value = JsonValues.read(parser);
                fields.set(field, seen.add(field) ? value : RawFields.Marker.REPEATED);
            }
        }
        return fields;
    }
}
