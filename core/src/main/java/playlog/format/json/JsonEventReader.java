package playlog.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;

/** Reads a record's value, one JSON object in UTF-8, into its fields. */
public final class JsonEventReader {
    public static final int MAX_RECORD_BYTES = 64 * 1024;

    private static final int MAX_NESTING = 32;
    private static final int REGISTRY_HEADER_BYTES = 1 + Integer.BYTES;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /** Jackson's cache of field names speeds a backfill up by 6%, but it keeps thousands, so they must be short. */
    private static final JsonFactory SHORT_NAMES = json(64, true);

    private static final JsonFactory ANY_NAMES = json(MAX_RECORD_BYTES, false);

    private JsonEventReader() {}

    public static RawFields read(byte @Nullable [] value) throws InvalidEventException {
        if (value == null) {
            throw new InvalidEventException("record", "has no value; a JSON object is required");
        }
        checkSize(value.length);
        if (hasRegistryFraming(value)) {
            throw new InvalidEventException(
                    "record", "is in Schema Registry framing; send plain JSON, without the registry's serializer");
        }
        // Jackson would let overlong forms and encoded surrogates through.
        if (!Utf8.isWellFormed(value)) {
            throw new InvalidEventException("JSON", "is not UTF-8");
        }
        try {
            try {
                return parse(SHORT_NAMES, value);
            } catch (StreamConstraintsException maybeALongName) {
                return parse(ANY_NAMES, value);
            }
        } catch (StreamConstraintsException e) {
            throw new InvalidEventException(
                    "JSON", "has nesting deeper than " + MAX_NESTING + " or a number over 1,000 digits long");
        } catch (IOException | NumberFormatException e) {
            throw new InvalidEventException("JSON", "is malformed");
        }
    }

    public static void checkSize(int bytes) throws InvalidEventException {
        if (bytes > MAX_RECORD_BYTES) {
            throw new InvalidEventException("record", "size is " + bytes + " bytes; the limit is 64 KiB");
        }
    }

    /** A zero byte and a schema id. An object in UTF-16 can begin with a zero too. */
    private static boolean hasRegistryFraming(byte[] value) {
        return value.length >= REGISTRY_HEADER_BYTES && value[0] == 0 && value[1] != '{';
    }

    private static RawFields parse(JsonFactory json, byte[] value) throws IOException, InvalidEventException {
        int start = Arrays.mismatch(value, BYTE_ORDER_MARK) == BYTE_ORDER_MARK.length ? BYTE_ORDER_MARK.length : 0;
        try (JsonParser parser = json.createParser(value, start, value.length - start)) {
            return readObject(parser);
        }
    }

    private static JsonFactory json(int maxNameLength, boolean cachesNames) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        .maxNameLength(maxNameLength)
                        .build())
                .configure(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES, cachesNames)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .build();
    }

    private static RawFields readObject(JsonParser parser) throws IOException, InvalidEventException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new InvalidEventException("JSON", "must be an object");
        }
        RawFields fields = new RawFields();
        Set<Field> seen = EnumSet.noneOf(Field.class);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Field field = Field.withKey(key);
            parser.nextToken();
            if (field != null) {
                fields.set(field, seen.add(field) ? value(parser) : RawFields.REPEATED);
            }
            parser.skipChildren();
        }
        if (parser.nextToken() != null) {
            throw new InvalidEventException("JSON", "has more after the object");
        }
        return fields;
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValueExact();
            case VALUE_NULL -> null;
            default -> RawFields.OTHER_TYPE;
        };
    }
}
