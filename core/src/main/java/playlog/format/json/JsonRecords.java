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
import playlog.format.InvalidEventException;

/** Parses a record's value, one JSON object in UTF-8, within fixed limits. */
public final class JsonRecords {
    public static final int MAX_RECORD_BYTES = 64 * 1024;
    public static final int MAX_NESTING = 32;

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /** Jackson's cache of field names speeds a backfill up by 6%, but it keeps thousands, so they must be short. */
    private static final JsonFactory SHORT_NAMES = json(64, true);

    private static final JsonFactory ANY_NAMES = json(MAX_RECORD_BYTES, false);

    /** Reads from an object's first token to its last. It may be called twice for one record. */
    public interface ObjectReader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private JsonRecords() {}

    public static <T> T read(byte[] value, int start, ObjectReader<T> reader) throws InvalidEventException {
        // Jackson would let overlong forms and encoded surrogates through.
        if (!Utf8.isWellFormed(value, start, value.length - start)) {
            throw new InvalidEventException("JSON", "is not UTF-8");
        }
        int first = Arrays.mismatch(value, BYTE_ORDER_MARK) == BYTE_ORDER_MARK.length ? BYTE_ORDER_MARK.length : start;
        try {
            try {
                return parse(SHORT_NAMES, value, first, reader);
            } catch (StreamConstraintsException maybeALongName) {
                return parse(ANY_NAMES, value, first, reader);
            }
        } catch (StreamConstraintsException _) {
            throw new InvalidEventException(
                    "JSON", "has nesting deeper than " + MAX_NESTING + " or a number over 1,000 digits long");
        } catch (IOException | NumberFormatException _) {
            throw new InvalidEventException("JSON", "is malformed");
        }
    }

    public static void checkSize(int bytes) throws InvalidEventException {
        if (bytes > MAX_RECORD_BYTES) {
            throw new InvalidEventException("record", "size is " + bytes + " bytes; the limit is 64 KiB");
        }
    }

    private static <T> T parse(JsonFactory json, byte[] value, int start, ObjectReader<T> reader)
            throws IOException, InvalidEventException {
        try (JsonParser parser = json.createParser(value, start, value.length - start)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new InvalidEventException("JSON", "must be an object");
            }
            T result = reader.read(parser);
            if (parser.nextToken() != null) {
                throw new InvalidEventException("JSON", "has more after the object");
            }
            return result;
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
}
