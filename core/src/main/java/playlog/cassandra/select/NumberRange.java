package playlog.cassandra.select;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range of ints, timestamps or dates, with both its ends. */
public record NumberRange(Type type, long first, long last) implements ColumnRange {
    public static final NumberRange INTS = new NumberRange(Type.INT, Integer.MIN_VALUE, Integer.MAX_VALUE);

    /** Years and track numbers lie below this, and two splits find any of them. */
    private static final int LIKELY_INTS = SplitPoints.FAN_OUT * SplitPoints.FAN_OUT;

    enum Type {
        INT,
        TIMESTAMP,
        DATE
    }

    public static NumberRange of(Instant first, Instant last) {
        return new NumberRange(Type.TIMESTAMP, first.toEpochMilli(), last.toEpochMilli());
    }

    public static NumberRange of(LocalDate first, LocalDate last) {
        return new NumberRange(Type.DATE, first.toEpochDay(), last.toEpochDay());
    }

    @Override
    public String restriction(String column) {
        return column + " >= ? AND " + column + " <= ?";
    }

    @Override
    public List<Object> bounds() {
        return List.of(value(first), value(last));
    }

    @Override
    public boolean isEmpty() {
        return first > last;
    }

    @Override
    public @Nullable Object onlyValue() {
        return first == last ? value(first) : null;
    }

    @Override
    public ColumnRange above(Object value) {
        return new NumberRange(type, Math.max(first, number(value) + 1), last);
    }

    @Override
    public ColumnRange below(Object value) {
        return new NumberRange(type, first, Math.min(last, number(value) - 1));
    }

    @Override
    public ColumnRange through(ColumnRange higher) {
        return new NumberRange(type, first, ((NumberRange) higher).last);
    }

    @Override
    public List<ColumnRange> split() {
        List<ColumnRange> parts = new ArrayList<>();
        long start = first;
        for (long point : SplitPoints.within(first, last, type == Type.INT ? LIKELY_INTS - 1 : last)
                .toArray()) {
            parts.add(new NumberRange(type, start, point - 1));
            start = point;
        }
        parts.add(new NumberRange(type, start, last));
        return parts;
    }

    private Object value(long number) {
        return switch (type) {
            case INT -> Math.toIntExact(number);
            case TIMESTAMP -> Instant.ofEpochMilli(number);
            case DATE -> LocalDate.ofEpochDay(number);
        };
    }

    private long number(Object value) {
        return switch (type) {
            case INT -> (Integer) value;
            case TIMESTAMP -> ((Instant) value).toEpochMilli();
            case DATE -> ((LocalDate) value).toEpochDay();
        };
    }
}
