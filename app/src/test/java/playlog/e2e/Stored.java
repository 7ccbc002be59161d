package playlog.e2e;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.UUID;
import playlog.event.Play;

/** What Cassandra holds, read straight from its tables. */
public final class Stored {
    private Stored() {}

    /** A user's plays in the months that the index lists, newest first. */
    public static List<Play> plays(Deployment deployment, UUID user) {
        return deployment.cql("SELECT month FROM $keyspace.months_by_user WHERE id = ?", user).stream()
                .flatMap(month -> deployment
                        .cql(
                                "SELECT * FROM $keyspace.tracks_by_user WHERE id = ? AND month = ?",
                                user,
                                month.getLocalDate(0))
                        .stream())
                .map(Stored::play)
                .toList();
    }

    /** What is left of a stored play's TTL, or null if it has none. */
    public static Integer secondsToLive(Deployment deployment, Play play) {
        return deployment
                .cql(
                        "SELECT TTL(played_ms) FROM $keyspace.tracks_by_user WHERE id = ? AND month = ?",
                        play.userId(),
                        play.bucket().month().atDay(1))
                .get(0)
                .get(0, Integer.class);
    }

    public static List<String> names(Deployment deployment, UUID user) {
        return deployment.cql("SELECT name FROM $keyspace.users WHERE id = ?", user).stream()
                .map(row -> row.getString(0))
                .toList();
    }

    public static Play play(Row row) {
        return new Play(
                row.getUuid("id"),
                row.getInstant("timestamp"),
                row.getString("title"),
                row.getString("performer"),
                row.getString("album_title"),
                row.getInt("album_year"),
                row.getInt("number"),
                row.get("length", Integer.class),
                row.get("played_ms", Integer.class));
    }
}
