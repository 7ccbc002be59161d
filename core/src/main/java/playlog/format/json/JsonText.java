package playlog.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;

/** Writes {@linkplain JsonValues plain values} as JSON. Those it has no type for, such as instants, become their text. */
public final class JsonText {
    /** One less than a record may have, so that a play's attributes can be published again. */
    private static final int MAX_NESTING = JsonRecords.MAX_NESTING - 1;

    private final StringBuilder json = new StringBuilder();

    private JsonText() {}

    /** A rejection has the attributes as its subject, as no other field is stored as JSON. */
    public static String of(@Nullable Object value) throws InvalidEventException {
        JsonText writer = new JsonText();
        writer.value(value, 1);
        return writer.json.toString();
    }

    private void value(@Nullable Object value, int depth) throws InvalidEventException {
        if (value == RawFields.Marker.REPEATED) {
            throw new InvalidEventException(Field.ATTRIBUTES, "has a name that is given twice");
        }
        if (value instanceof Map<?, ?> object) {
            open('{', depth);
            for (Map.Entry<?, ?> member : object.entrySet()) {
                text(member.getKey().toString()).append(':');
                value(member.getValue(), depth + 1);
                json.append(',');
            }
            close('}', object.isEmpty());
        } else if (value instanceof List<?> list) {
            open('[', depth);
            for (Object item : list) {
                value(item, depth + 1);
                json.append(',');
            }
            close(']', list.isEmpty());
        } else if (value == null || value instanceof Boolean || isFiniteNumber(value)) {
            json.append(value);
        } else {
            text(value.toString());
        }
    }

    private void open(char bracket, int depth) throws InvalidEventException {
        if (depth > MAX_NESTING) {
            throw new InvalidEventException(Field.ATTRIBUTES, "has nesting deeper than " + MAX_NESTING);
        }
        json.append(bracket);
    }

    /** The bracket replaces the last comma. */
    private void close(char bracket, boolean empty) {
        json.setLength(json.length() - (empty ? 0 : 1));
        json.append(bracket);
    }

    private StringBuilder text(String text) throws InvalidEventException {
        // A schema's names and symbols can repeat far beyond the size of a binary record.
        if (json.length() > JsonRecords.MAX_RECORD_BYTES) {
            throw new InvalidEventException(Field.ATTRIBUTES, "is larger than a record may be");
        }
        JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
        return json.append('"');
    }

    private static boolean isFiniteNumber(Object value) {
        return value instanceof Number number
                && (number instanceof BigDecimal
                        || number instanceof BigInteger
                        || Double.isFinite(number.doubleValue()));
    }
}
