package playlog.format;

import com.google.common.base.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import playlog.format.json.JsonText;
import playlog.model.Attributes;
import playlog.model.UserId;

/** An event's values as they were sent, and the rules that turn each into a typed value. */
public final class RawFields {
    public static final int MAX_TEXT_BYTES = 2048;

    private static final int MAX_ATTRIBUTES_BYTES = 4096;

    /** Stands for the value of a name that is given twice. Picking one of the two would be a guess. */
    public enum Marker {
        REPEATED
    }

    /** No text has more than two chars for each byte of its NFC form, so a longer text cannot fit. */
    private static final int MAX_SENT_CHARS = 2 * MAX_TEXT_BYTES;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,30}(\\.\\d{1,30})?");
    private static final int MAX_SCALE = 400;

    private final Map<Field, @Nullable Object> values = new EnumMap<>(Field.class);

    /** Sets a field to a JSON value, such as a text, a number or a map, or an {@link Instant}. Null means absent. */
    public RawFields set(Field field, @Nullable Object value) {
        values.put(field, value);
        return this;
    }

    /** Multiplies a number that is present by a power of ten. */
    public void scale(Field field, int power) throws InvalidEventException {
        if (power != 0 && has(field)) {
            set(field, decimal(field).scaleByPowerOfTen(power));
        }
    }

    public boolean has(Field field) {
        Object value = values.get(field);
        return value != null && !(value instanceof String text && text.isBlank());
    }

    /** The trimmed text in NFC, or the empty string when the field is absent. */
    public String text(Field field) throws InvalidEventException {
        if (!has(field)) {
            return "";
        }
        if (!(value(field) instanceof String sent)) {
            throw new InvalidEventException(field, "must be text");
        }
        return checkedText(field, sent);
    }

    public @Nullable String optionalText(Field field) throws InvalidEventException {
        return has(field) ? text(field) : null;
    }

    public String requiredText(Field field) throws InvalidEventException {
        require(field);
        return text(field);
    }

    /** A text, or each text of a list that is not empty. */
    public List<String> requiredTexts(Field field) throws InvalidEventException {
        if (!(value(field) instanceof List<?> list)) {
            return List.of(requiredText(field));
        }
        if (list.isEmpty()) {
            throw new InvalidEventException(field, "is required");
        }
        List<String> texts = new ArrayList<>();
        for (Object item : list) {
            if (!(item instanceof String text) || text.isBlank()) {
                throw new InvalidEventException(field, "must list only texts that are not blank");
            }
            texts.add(checkedText(field, text));
        }
        return List.copyOf(texts);
    }

    /** False when the field is absent. */
    public boolean flag(Field field) throws InvalidEventException {
        if (!has(field)) {
            return false;
        }
        if (!(value(field) instanceof Boolean flag)) {
            throw new InvalidEventException(field, "must be true or false");
        }
        return flag;
    }

    /** Text, for which a whole number's digits may stand. Null when the field is absent. */
    public @Nullable String optionalId(Field field) throws InvalidEventException {
        return has(field) ? checkedText(field, sentId(field)) : null;
    }

    public UserId userId(Field field, UserIds ids) throws InvalidEventException {
        require(field);
        UserId id = ids.parseField(sentId(field));
        if (id == null) {
            throw new InvalidEventException(field, ids.rule());
        }
        return id;
    }

    /** Null when the field is absent. */
    public @Nullable Attributes attributes(Field field) throws InvalidEventException {
        if (!has(field)) {
            return null;
        }
        if (!(value(field) instanceof Map<?, ?> object)) {
            throw new InvalidEventException(field, "must be a JSON object");
        }
        String json = JsonText.of(object);
        int bytes = utf8Length(field, json);
        if (bytes > MAX_ATTRIBUTES_BYTES) {
            throw new InvalidEventException(field, "is " + bytes + " bytes long; the limit is " + MAX_ATTRIBUTES_BYTES);
        }
        return Attributes.of(json);
    }

    public Instant instant(Field field) throws InvalidEventException {
        require(field);
        Object value = value(field);
        try {
            if (value instanceof Instant instant) {
                return Instant.ofEpochMilli(instant.toEpochMilli());
            }
            return value instanceof String text && text.indexOf(':') >= 0
                    ? Timestamps.parse(text.strip())
                    : Timestamps.ofEpoch(decimal(field));
        } catch (DateTimeException | ArithmeticException | InvalidEventException _) {
            throw new InvalidEventException(field, "must be ISO 8601 with a UTC offset, or an epoch number");
        }
    }

    /** A whole number of 0 or more, or 0 when the field is absent. */
    public int whole(Field field) throws InvalidEventException {
        return has(field) ? nonNegative(field, RoundingMode.UNNECESSARY) : 0;
    }

    /** A whole number above 0, or null when the field is absent or 0. */
    public @Nullable Integer optionalWhole(Field field) throws InvalidEventException {
        int whole = whole(field);
        return whole == 0 ? null : whole;
    }

    public int requiredWhole(Field field) throws InvalidEventException {
        require(field);
        return whole(field);
    }

    /** A number of 0 or more, rounded, or null when the field is absent. */
    public @Nullable Integer rounded(Field field) throws InvalidEventException {
        return has(field) ? nonNegative(field, RoundingMode.HALF_UP) : null;
    }

    private String sentId(Field field) throws InvalidEventException {
        Object value = value(field);
        if (value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof BigInteger) {
            return value.toString();
        }
        throw new InvalidEventException(field, "must be text or a whole number");
    }

    private static String checkedText(Field field, String sent) throws InvalidEventException {
        String text = sent.strip();
        int bytes = text.length();
        if (!isAscii(text)) {
            if (text.length() <= MAX_SENT_CHARS) {
                text = Nfc.normalize(text);
            }
            bytes = utf8Length(field, text);
        }
        if (bytes > MAX_TEXT_BYTES) {
            throw new InvalidEventException(field, "is " + bytes + " bytes long; the limit is " + MAX_TEXT_BYTES);
        }
        return text;
    }

    private int nonNegative(Field field, RoundingMode rounding) throws InvalidEventException {
        if (value(field) instanceof Integer plain && plain >= 0) {
            return plain;
        }
        BigDecimal number = decimal(field);
        if (number.signum() < 0) {
            throw new InvalidEventException(field, "must not be negative");
        }
        try {
            return number.setScale(0, rounding).intValueExact();
        } catch (ArithmeticException _) {
            throw new InvalidEventException(field, "must be a whole number up to " + Integer.MAX_VALUE);
        }
    }

    private BigDecimal decimal(Field field) throws InvalidEventException {
        Object value = value(field);
        if (value instanceof Integer || value instanceof Long) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        if (value instanceof String text && DECIMAL.matcher(text.strip()).matches()) {
            return new BigDecimal(text.strip());
        }
        if (value instanceof Number number && (number instanceof BigDecimal || Double.isFinite(number.doubleValue()))) {
            BigDecimal decimal = number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
            // Rounding 1e-999999999 would take minutes.
            if (Math.abs(decimal.scale()) <= MAX_SCALE) {
                return decimal;
            }
        }
        throw new InvalidEventException(field, "must be a number");
    }

    private void require(Field field) throws InvalidEventException {
        if (!has(field)) {
            throw new InvalidEventException(field, "is required");
        }
    }

    private @Nullable Object value(Field field) throws InvalidEventException {
        Object value = values.get(field);
        if (value == Marker.REPEATED) {
            throw new InvalidEventException(field, "is given twice");
        }
        return value;
    }

    private static int utf8Length(Field field, String text) throws InvalidEventException {
        try {
            return Utf8.encodedLength(text);
        } catch (IllegalArgumentException _) {
            throw new InvalidEventException(field, "holds half of a surrogate pair");
        }
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7f) {
                return false;
            }
        }
        return true;
    }
}
