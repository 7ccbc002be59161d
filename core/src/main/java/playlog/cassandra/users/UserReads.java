package playlog.cassandra.users;

import static java.util.Objects.requireNonNull;
import static playlog.cassandra.select.ClusteringColumn.descending;
import static playlog.cassandra.select.NumberRange.INTS;
import static playlog.cassandra.select.PreparedSelect.keyInt;
import static playlog.cassandra.select.PreparedSelect.optionalInt;
import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.ColumnRange;
import playlog.cassandra.select.KeysetSelect;
import playlog.cassandra.select.NumberRange;
import playlog.cassandra.select.PageKey;
import playlog.cassandra.select.PreparedSelect;
import playlog.cassandra.select.RefusedReads;
import playlog.cassandra.select.TextRange;
import playlog.cassandra.select.TooManyTombstonesException;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.User;

/**
 * Q8, and the two reads that Q9 is made of. Past too many tombstones these go on in slices for as long as
 * {@code maySlice} holds, and else are a {@link TooManyTombstonesException}.
 */
public final class UserReads {
    private static final String MONTH = """
            SELECT timestamp, title, performer, album_title, album_year, number, length, played_ms
            FROM $keyspace.tracks_by_user WHERE id = ? AND month = ?
            """;

    /** Later than any play. */
    private static final Instant END = Instant.parse("9999-12-31T00:00:00Z");

    private final RefusedReads refused = new RefusedReads();
    private final PreparedSelect profile;
    private final KeysetSelect<YearMonth> months;
    private final PreparedSelect wholeMonth;
    private final PreparedSelect partOfMonth;
    private final KeysetSelect<Row> slicesOfMonth;

    public UserReads(KeyspaceSession database) {
        profile = new PreparedSelect(database, "SELECT name FROM $keyspace.users WHERE id = ?");
        months = new KeysetSelect<>(
                database,
                refused,
                "SELECT month FROM $keyspace.months_by_user WHERE id = ?",
                row -> YearMonth.from(requireNonNull(row.getLocalDate(0))),
                descending(
                        "month", NumberRange.of(month(Play.EARLIEST), month(END)), after -> month(after.timestamp())));
        wholeMonth = new PreparedSelect(database, MONTH + "LIMIT ?");
        partOfMonth = new PreparedSelect(database, MONTH + """
                AND (timestamp, album_title, album_year, number, title, performer) < (?, ?, ?, ?, ?, ?)
                AND (timestamp) >= (?) LIMIT ?
                """);
        slicesOfMonth = new KeysetSelect<>(
                database,
                refused,
                MONTH,
                row -> row,
                descending("timestamp", NumberRange.of(Play.EARLIEST, END), PageKey::timestamp),
                descending("album_title", TextRange.ALL, PageKey::albumTitle),
                descending("album_year", INTS, PageKey::albumYear),
                descending("number", INTS, PageKey::number),
                descending("title", TextRange.ALL, PageKey::title),
                descending("performer", TextRange.ALL, PageKey::performer));
    }

    /** The profile, or an empty list. */
    public CompletionStage<List<User>> profile(UUID id) {
        return profile.list(row -> new User(id, text(row, 0)), id);
    }

    /** The months up to the given one in which the user has or had plays, newest first. */
    public CompletionStage<List<YearMonth>> months(UUID id, YearMonth newest, int count, BooleanSupplier maySlice) {
        return months.read(List.of(id), PageKey.before(new MonthBucket(id, newest).end()), count, maySlice);
    }

    /** The month's plays after the position and not before {@code from}, newest first. */
    public CompletionStage<List<Play>> plays(
            MonthBucket bucket, PageKey after, Instant from, int count, BooleanSupplier maySlice) {
        return refused.attempt(
                List.of(bucket, after, from),
                () -> inOneRead(bucket, after, from, count),
                maySlice,
                () -> inSlices(bucket, after, from, count, maySlice));
    }

    private CompletionStage<List<Play>> inSlices(
            MonthBucket bucket, PageKey after, Instant from, int count, BooleanSupplier maySlice) {
        ColumnRange times = NumberRange.of(MonthBucket.startOf(bucket.month()), bucket.end())
                .above(from.minusMillis(1));
        return slicesOfMonth
                .read(List.of(bucket.userId(), bucket.month().atDay(1)), times, after, count, maySlice)
                .thenApply(rows ->
                        rows.stream().map(row -> play(bucket.userId(), row)).toList());
    }

    private CompletionStage<List<Play>> inOneRead(MonthBucket bucket, PageKey after, Instant from, int count) {
        UUID id = bucket.userId();
        LocalDate month = bucket.month().atDay(1);
        Function<Row, Play> mapping = row -> play(id, row);
        if (!after.timestamp().isBefore(bucket.end()) && !from.isAfter(MonthBucket.startOf(bucket.month()))) {
            return wholeMonth.list(mapping, id, month, count);
        }
        return partOfMonth.list(
                mapping,
                id,
                month,
                after.timestamp(),
                after.albumTitle(),
                after.albumYear(),
                after.number(),
                after.title(),
                after.performer(),
                from,
                count);
    }

    private static LocalDate month(Instant instant) {
        return MonthBucket.monthOf(instant).atDay(1);
    }

    private static Play play(UUID id, Row row) {
        return new Play(
                id,
                requireNonNull(row.get(0, TypeCodecs.TIMESTAMP)),
                text(row, 1),
                text(row, 2),
                text(row, 3),
                keyInt(row, 4),
                keyInt(row, 5),
                optionalInt(row, 6),
                optionalInt(row, 7));
    }
}
