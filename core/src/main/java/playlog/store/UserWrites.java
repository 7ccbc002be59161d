package playlog.store;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import playlog.event.Erase;
import playlog.event.MonthBucket;
import playlog.event.Play;
import playlog.event.User;

/** The statements that store a user's profile and erase a user. */
public final class UserWrites {
    private final PreparedStatement insert;
    private final PreparedStatement deleteProfile;
    private final PreparedStatement deleteMonths;

    public UserWrites(Database database) {
        insert = database.prepare("INSERT INTO $keyspace.users (id, name) VALUES (?, ?) USING TIMESTAMP ?");
        deleteProfile = database.prepare("DELETE FROM $keyspace.users USING TIMESTAMP ? WHERE id = ?");
        deleteMonths =
                database.prepare("DELETE FROM $keyspace.tracks_by_user USING TIMESTAMP ? WHERE id = ? AND month IN ?");
    }

    public Mutation profile(User user, long writeTime) {
        return Mutation.of(insert.bind(user.id(), user.name(), writeTime));
    }

    public Mutation eraseProfile(Erase erase, long writeTime) {
        return Mutation.of(deleteProfile.bind(writeTime, erase.userId()));
    }

    /**
     * Tombstones every month that an earlier play could lie in. Reading which months the user has would miss the earlier
     * plays that another ingester has yet to write. These are hundreds of partitions, too many for a batch.
     */
    public BoundStatement erasePlays(Erase erase, long writeTime) {
        YearMonth last = MonthBucket.monthOf(Instant.EPOCH.plus(writeTime, ChronoUnit.MICROS))
                .plusMonths(1);
        List<LocalDate> months = Stream.iterate(
                        MonthBucket.monthOf(Play.EARLIEST), month -> !month.isAfter(last), month -> month.plusMonths(1))
                .map(month -> month.atDay(1))
                .toList();
        return deleteMonths.bind(writeTime, erase.userId(), months);
    }
}
