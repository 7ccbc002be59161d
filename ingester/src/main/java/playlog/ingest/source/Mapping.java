package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.UserIds;
import playlog.ingest.source.format.ImplicitDefault;
import playlog.model.Play;

/**
 * Makes a play of the values that were picked out of a record.
 *
 * @param pointers what to pick, by slot
 */
public record Mapping(
        List<JsonPointer> pointers,
        List<Condition> conditions,
        Map<Field, FieldRule> rules,
        boolean timestampIsEnd,
        Map<String, ValuePath> attributes) {
    /** Producers send 0 for these when they do not know them, and Protobuf cannot tell that from nothing. */
    private static final Set<Field> NEVER_ZERO =
            EnumSet.of(Field.USER_ID, Field.TIMESTAMP, Field.TRACK_ID, Field.LENGTH);

    /** A pointer and its slot, or the record's key. */
    record ValuePath(String text, int slot) {
        static final ValuePath KEY = new ValuePath("key", -1);
    }

    /** Holds if the value at the path, as text, is one of those allowed. */
    record Condition(ValuePath path, Set<String> allowed) {}

    /** The scale is the power of ten that turns the record's unit into the field's. */
    record FieldRule(ValuePath path, int scale) {}

    /** Null if the record is passed over. A rejection names the field and its path. */
    @Nullable
    Play apply(@Nullable Object[] slots, byte @Nullable [] key, UserIds ids, Instant now) throws InvalidEventException {
        for (Condition condition : conditions) {
            Object value = explicit(value(condition.path(), slots, key));
            if (value == RawFields.Marker.REPEATED) {
                throw new InvalidEventException("record", condition.path().text() + " is given twice");
            }
            if (value == null || !condition.allowed().contains(value.toString())) {
                return null;
            }
        }
        try {
            return EventRules.play(fields(slots, key), ids, now);
        } catch (InvalidEventException e) {
            FieldRule rule = rules.get(Field.withKey(e.subject()));
            if (rule == null && e.subject().equals(Field.TITLE.key())) {
                throw new InvalidEventException(
                        Field.TRACK_ID,
                        "is required (from "
                                + requireNonNull(rules.get(Field.TRACK_ID))
                                        .path()
                                        .text() + ")");
            }
            throw rule == null
                    ? e
                    : new InvalidEventException(
                            e.subject(), e.problem() + " (from " + rule.path().text() + ")");
        }
    }

    private RawFields fields(@Nullable Object[] slots, byte @Nullable [] key) throws InvalidEventException {
        RawFields fields = new RawFields();
        for (Map.Entry<Field, FieldRule> entry : rules.entrySet()) {
            set(
                    fields,
                    entry.getKey(),
                    entry.getValue().scale(),
                    value(entry.getValue().path(), slots, key));
        }
        if (timestampIsEnd) {
            Integer playedMs = fields.rounded(Field.PLAYED_MS);
            if (playedMs == null) {
                throw new InvalidEventException(Field.PLAYED_MS, "is required to tell the play's start");
            }
            fields.set(
                    Field.TIMESTAMP,
                    Instant.ofEpochMilli(fields.instant(Field.TIMESTAMP).toEpochMilli() - playedMs));
        }
        Map<String, Object> present = new LinkedHashMap<>();
        for (Map.Entry<String, ValuePath> attribute : attributes.entrySet()) {
            Object value = value(attribute.getValue(), slots, key);
            if (value != null
                    && !(value instanceof ImplicitDefault implicit
                            && implicit.value().equals(""))) {
                present.put(attribute.getKey(), explicit(value));
            }
        }
        return fields.set(Field.ATTRIBUTES, present.isEmpty() ? null : present);
    }

    private static void set(RawFields fields, Field field, int scale, @Nullable Object value)
            throws InvalidEventException {
        if (value instanceof Duration duration && (field == Field.LENGTH || field == Field.PLAYED_MS)) {
            BigDecimal seconds =
                    BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
            fields.set(field, field == Field.LENGTH ? seconds : seconds.movePointRight(3));
        } else if (!(value instanceof ImplicitDefault && NEVER_ZERO.contains(field))) {
            fields.set(field, explicit(value)).scale(field, scale);
        }
    }

    private static @Nullable Object explicit(@Nullable Object value) {
        return value instanceof ImplicitDefault implicit ? implicit.value() : value;
    }

    private static @Nullable Object value(ValuePath path, @Nullable Object[] slots, byte @Nullable [] key)
            throws InvalidEventException {
        if (path.slot() >= 0) {
            return slots[path.slot()];
        }
        // A key from a registry's serializer begins with a zero, and is often valid UTF-8 by chance.
        if (key != null && (!Utf8.isWellFormed(key) || Bytes.contains(key, (byte) 0))) {
            throw new InvalidEventException("record", "has a key that is not text");
        }
        return key == null ? null : new String(key, UTF_8);
    }
}
