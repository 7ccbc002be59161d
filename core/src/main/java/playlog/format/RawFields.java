package playlog.format;

import com.google.common.base.Utf8;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An event's values as they were sent, and the rules that turn each into a typed value. */
public final class RawFields {
    public static final int MAX_TEXT_BYTES = 2048;

    /** A sentinel for a JSON object, array or boolean, which no field takes. */
    public static final Object OTHER_TYPE = new Object();

    /** A sentinel for a field given twice. Picking one of the two would be a guess. */
    public static final Object REPEATED = new Object();

    /** No text has more than two chars for each byte of its NFC form, so a longer text cannot fit. */
    private static final int MAX_SENT_CHARS = 2 * MAX_TEXT_BYTES;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,30}(\\.\\d{1,30})?");
    private static final int MAX_SCALE = 400;

    private final Map<Field, @Nullable Object> values = new EnumMap<>(Field.class);

    /** Sets a field to a {@link String} or a {@link Number}. Null means absent. */
    public RawFields set(Field field, @Nullable Object value) {
        values.put(field, value);
        return this;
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
        String text = sent.strip();
        int bytes = text.length();
        if (!isAscii(text)) {
            if (text.length() <= MAX_SENT_CHARS) {
                text = Nfc.normalize(text);
            }
            try {
                bytes = Utf8.encodedLength(text);
            } catch (IllegalArgumentException e) {
                throw new InvalidEventException(field, "holds half of a surrogate pair");
            }
        }
        if (bytes > MAX_TEXT_BYTES) {
            throw new InvalidEventException(field, "is " + bytes + " bytes long; the limit is " + MAX_TEXT_BYTES);
        }
        return text;
    }

    public @Nullable String optionalText(Field field) throws InvalidEventException {
        return has(field) ? text(field) : null;
    }

    public String requiredText(Field field) throws InvalidEventException {
        require(field);
        return text(field);
    }

    public UUID uuid(Field field) throws InvalidEventException {
        UUID id = UserIds.parse(requiredText(field));
        if (id == null) {
            throw new InvalidEventException(field, UserIds.RULE);
        }
        return id;
    }

    public Instant instant(Field field) throws InvalidEventException {
        require(field);
        Object value = value(field);
        try {
            return value instanceof String text && text.indexOf(':') >= 0
                    ? Timestamps.parse(text.strip())
                    : Timestamps.ofEpoch(decimal(field));
        } catch (DateTimeException | InvalidEventException e) {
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
        } catch (ArithmeticException e) {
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
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            BigDecimal decimal = new BigDecimal(number.toString());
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
        if (value == REPEATED) {
            throw new InvalidEventException(field, "is given twice");
        }
        return value;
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
