package playlog.store;

import static java.util.Objects.requireNonNull;
import static playlog.store.Select.keyInt;
import static playlog.store.Select.optionalInt;
import static playlog.store.Select.text;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import playlog.event.MonthBucket;
import playlog.event.Play;
import playlog.event.User;

/** Q8, and the two reads that Q9 is made of. */
public final class UserReads {
    private static final String MONTH = """
            SELECT timestamp, title, performer, album_title, album_year, number, length, played_ms
            FROM $keyspace.tracks_by_user WHERE id = ? AND month = ?
            """;

    private final Select profile;
    private final Select months;
    private final Select wholeMonth;
    private final Select partOfMonth;

    public UserReads(Database database) {
        profile = new Select(database, "SELECT name FROM $keyspace.users WHERE id = ?");
        months = new Select(database, "SELECT month FROM $keyspace.months_by_user WHERE id = ? AND month <= ? LIMIT ?");
        wholeMonth = new Select(database, MONTH + "LIMIT ?");
        partOfMonth = new Select(database, MONTH + """
                AND (timestamp, album_title, album_year, number, title, performer) < (?, ?, ?, ?, ?, ?)
                AND (timestamp) >= (?) LIMIT ?
                """);
    }

    /** The profile, or an empty list. */
    public CompletionStage<List<User>> profile(UUID id) {
        return profile.list(row -> new User(id, text(row, 0)), id);
    }

    /** The months up to the given one in which the user has or had plays, newest first. */
    public CompletionStage<List<YearMonth>> months(UUID id, YearMonth newest, int count) {
        return months.list(row -> YearMonth.from(requireNonNull(row.getLocalDate(0))), id, newest.atDay(1), count);
    }

    /** The month's plays after the position and not before {@code from}, newest first. */
    public CompletionStage<List<Play>> plays(MonthBucket bucket, Position after, Instant from, int count) {
        UUID id = bucket.userId();
        LocalDate month = bucket.month().atDay(1);
        Function<Row, @Nullable Play> mapping = row -> play(id, row);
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
