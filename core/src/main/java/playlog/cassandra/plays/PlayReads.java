package playlog.cassandra.plays;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.ClusteringColumn;
import playlog.cassandra.select.ColumnRange;
import playlog.cassandra.select.KeysetSelect;
import playlog.cassandra.select.NumberRange;
import playlog.cassandra.select.PageKey;
import playlog.cassandra.select.PreparedSelect;
import playlog.cassandra.select.RefusedReads;
import playlog.model.MonthBucket;
import playlog.model.Play;

/**
 * The two reads that Q9 is made of, in one order. Past too many tombstones these go on in slices for as long as
 * {@code maySlice} holds, and else are a {@link TooManyTombstonesException}.
 */
public final class PlayReads {
    /** The statements that read a month, or a part of it, at once. */
    private record MonthSelects(PreparedSelect whole, PreparedSelect part) {}

    private final PlayOrder order;
    private final RefusedReads refused = new RefusedReads();
    private final KeysetSelect<YearMonth> months;
    private final MonthSelects allColumns;
    private final MonthSelects columnsToCount;
    private final KeysetSelect<Row> slicesOfMonth;

    public PlayReads(KeyspaceSession database, PlayOrder order) {
        this.order = order;
        boolean descends = order == PlayOrder.DESC;
        months = new KeysetSelect<>(
                database,
                refused,
                "SELECT month FROM $keyspace.months_by_user WHERE id = ?",
                orderBy("month"),
                row -> YearMonth.from(requireNonNull(row.getLocalDate(0))),
                List.of(new ClusteringColumn(
                        "month",
                        descends,
                        NumberRange.of(month(Play.EARLIEST), month(Play.END)),
                        after -> month(after.timestamp()))));
        allColumns = prepare(database, PlaysTable.NAMES);
        columnsToCount = prepare(database, PlaysTable.NAMES_TO_COUNT);
        slicesOfMonth = new KeysetSelect<>(
                database,
                refused,
                select(PlaysTable.NAMES),
                orderBy("timestamp"),
                row -> row,
                PlaysTable.KEY.stream()
                        .map(column -> column.clustering(descends))
                        .toList());
    }

    /** The months from the given one on in which the user has or had plays. */
    public CompletionStage<List<YearMonth>> months(UUID id, YearMonth first, int count, BooleanSupplier maySlice) {
        return months.read(List.of(id), PageKey.before(MonthBucket.startOf(order.advance(first, -1))), count, maySlice);
    }

    /** The month's plays after the page key, as far as the last time, inclusive. */
    public CompletionStage<List<Play>> plays(
            MonthBucket bucket, PageKey after, Instant last, int count, BooleanSupplier maySlice) {
        return read(allColumns, bucket, after, last, count, maySlice);
    }

    /** Like {@link #plays}, but track ids and attributes, which can be most of a row, may be missing. */
    public CompletionStage<List<Play>> playsToCount(
            MonthBucket bucket, PageKey after, Instant last, int count, BooleanSupplier maySlice) {
        return read(columnsToCount, bucket, after, last, count, maySlice);
    }

    private CompletionStage<List<Play>> read(
            MonthSelects selects,
            MonthBucket bucket,
            PageKey after,
            Instant last,
            int count,
            BooleanSupplier maySlice) {
        return refused.attempt(
                List.of(bucket, after, last),
                () -> inOneRead(selects, bucket, after, last, count),
                maySlice,
                () -> inSlices(bucket, after, last, count, maySlice));
    }

    private CompletionStage<List<Play>> inSlices(
            MonthBucket bucket, PageKey after, Instant last, int count, BooleanSupplier maySlice) {
        ColumnRange month = NumberRange.of(MonthBucket.startOf(bucket.month()), bucket.end());
        ColumnRange times = order == PlayOrder.ASC ? month.below(last.plusMillis(1)) : month.above(last.minusMillis(1));
        return slicesOfMonth
                .read(List.of(bucket.userId(), bucket.month().atDay(1)), times, after, count, maySlice)
                .thenApply(rows -> rows.stream()
                        .map(row -> PlaysTable.play(bucket.userId(), row))
                        .toList());
    }

    private CompletionStage<List<Play>> inOneRead(
            MonthSelects selects, MonthBucket bucket, PageKey after, Instant last, int count) {
        UUID id = bucket.userId();
        LocalDate month = bucket.month().atDay(1);
        Function<Row, Play> mapping = row -> PlaysTable.play(id, row);
        if (order == PlayOrder.DESC
                && !after.timestamp().isBefore(bucket.end())
                && !last.isAfter(MonthBucket.startOf(bucket.month()))) {
            return selects.whole().list(mapping, id, month, count);
        }
        List<Object> values = new ArrayList<>(List.of(id, month));
        PlaysTable.KEY.forEach(column -> values.add(column.value().apply(after.key())));
        values.addAll(List.of(last, count));
        return selects.part().list(mapping, values.toArray());
    }

    private MonthSelects prepare(KeyspaceSession database, List<String> columns) {
        String bounds = (order == PlayOrder.ASC
                        ? " AND (%s) > (%s) AND (timestamp) <= (?)"
                        : " AND (%s) < (%s) AND (timestamp) >= (?)")
                .formatted(String.join(", ", PlaysTable.KEY_NAMES), PlaysTable.markers(PlaysTable.KEY_NAMES));
        String end = orderBy("timestamp") + " LIMIT ?";
        return new MonthSelects(
                new PreparedSelect(database, select(columns) + end),
                new PreparedSelect(database, select(columns) + bounds + end));
    }

    private String orderBy(String column) {
        return " ORDER BY " + column + " " + order;
    }

    private static String select(List<String> columns) {
        return "SELECT %s FROM $keyspace.tracks_by_user WHERE id = ? AND month = ?"
                .formatted(String.join(", ", columns));
    }

    private static LocalDate month(Instant instant) {
        return MonthBucket.monthOf(instant).atDay(1);
    }
}
