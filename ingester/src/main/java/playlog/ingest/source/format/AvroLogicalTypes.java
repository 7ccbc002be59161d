package playlog.ingest.source.format;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.jspecify.annotations.Nullable;

/** What Avro's logical types mean. Times without a zone become text, which the event rules do not take for a timestamp. */
final class AvroLogicalTypes {
    /** As in JSON. Printing a longer number takes quadratic time. */
    private static final int MAX_DECIMAL_BYTES = 400;

    private AvroLogicalTypes() {}

    /** Bytes without a logical type become Base64. */
    static Object meaning(@Nullable LogicalType type, Object plain) throws MalformedException {
        try {
            if (plain instanceof byte[] bytes) {
                return ofBytes(type, bytes);
            }
            return type != null && plain instanceof Long number ? ofNumber(type.getName(), number) : plain;
        } catch (DateTimeException | ArithmeticException | NumberFormatException _) {
            throw new MalformedException("has a time or a decimal that is out of range");
        }
    }

    private static Object ofNumber(String type, long number) {
        return switch (type) {
            case "timestamp-millis" -> Instant.ofEpochMilli(number);
            case "timestamp-micros" -> Instant.EPOCH.plus(number, ChronoUnit.MICROS);
            case "timestamp-nanos" -> Instant.EPOCH.plusNanos(number);
            case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
                LocalDateTime.ofInstant((Instant) ofNumber(type.substring("local-".length()), number), UTC)
                        .toString();
            case "date" -> LocalDate.ofEpochDay(number).toString();
            case "time-millis" ->
                LocalTime.ofNanoOfDay(Duration.ofMillis(number).toNanos()).toString();
            case "time-micros" ->
                LocalTime.ofNanoOfDay(Math.multiplyExact(number, 1000)).toString();
            default -> number;
        };
    }

    private static Object ofBytes(@Nullable LogicalType type, byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        String name = type == null ? "" : type.getName();
        if (type instanceof LogicalTypes.Decimal decimal && bytes.length <= MAX_DECIMAL_BYTES) {
            return new BigDecimal(new BigInteger(bytes), decimal.getScale());
        }
        if (name.equals("uuid")) {
            return new UUID(buffer.getLong(), buffer.getLong()).toString();
        }
        // Months, days and milliseconds. A number of months is no fixed time.
        if (name.equals("duration") && buffer.order(ByteOrder.LITTLE_ENDIAN).getInt() == 0) {
            return Duration.ofDays(Integer.toUnsignedLong(buffer.getInt()))
                    .plusMillis(Integer.toUnsignedLong(buffer.getInt()));
        }
        return Base64.getEncoder().encodeToString(bytes);
    }
}
