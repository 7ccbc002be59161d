package playlog.cassandra.users;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.model.Erase;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.User;

/** The statements that store a user's profile and erase a user. */
public final class UserWrites {
    private final PreparedStatement insert;
    private final PreparedStatement deleteProfile;
    private final PreparedStatement deleteMonth;

    public UserWrites(KeyspaceSession database) {
        insert = database.prepare("INSERT INTO $keyspace.users (id, name) VALUES (?, ?) USING TIMESTAMP ?");
        deleteProfile = database.prepare("DELETE FROM $keyspace.users USING TIMESTAMP ? WHERE id = ?");
        deleteMonth =
                database.prepare("DELETE FROM $keyspace.tracks_by_user USING TIMESTAMP ? WHERE id = ? AND month = ?");
    }

    public Mutation profile(User user, long writeTime) {
        return Mutation.of(insert.bind(user.id(), user.name(), writeTime));
    }

    /**
     * Tombstones the profile, and every month that an earlier play could lie in. Reading which months the user has would
     * miss the earlier plays that another ingester has yet to write. Guardrails limit an IN, so each has its own statement.
     */
    public List<Mutation> erase(Erase erase, long writeTime) {
        YearMonth last = MonthBucket.monthOf(Instant.EPOCH.plus(writeTime, ChronoUnit.MICROS))
                .plusMonths(1);
        Stream<BoundStatement> months = Stream.iterate(
                        MonthBucket.monthOf(Play.EARLIEST), month -> !month.isAfter(last), month -> month.plusMonths(1))
                .map(month -> deleteMonth.bind(writeTime, erase.userId(), month.atDay(1)));
        return Stream.concat(Stream.of(deleteProfile.bind(writeTime, erase.userId())), months)
                .map(Mutation::of)
                .toList();
    }
}
