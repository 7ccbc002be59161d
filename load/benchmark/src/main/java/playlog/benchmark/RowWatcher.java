package playlog.benchmark;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import playlog.cassandra.KeyspaceSession;
import playlog.model.Play;
import playlog.model.User;

/** Times rows until Cassandra returns them. */
final class RowWatcher {
    private final CqlSession session;
    private final PreparedStatement selectPlay;
    private final PreparedStatement selectProfile;

    private final long resolutionNanos;

    RowWatcher(KeyspaceSession database, Duration resolution) {
        resolutionNanos = resolution.toNanos();
        session = database.session();
        selectPlay = database.prepare(
                "SELECT title FROM $keyspace.tracks_by_user WHERE id = ? AND month = ? AND timestamp = ?");
        selectProfile = database.prepare("SELECT name FROM $keyspace.users WHERE id = ?");
    }

    /** The nanoseconds from the given {@link System#nanoTime} until the play is readable. */
    CompletableFuture<Long> readable(Play play, long since) {
        return readable(selectPlay.bind(play.userId(), play.bucket().month().atDay(1), play.timestamp()), since);
    }

    CompletableFuture<Long> readable(User user, long since) {
        return readable(selectProfile.bind(user.id()), since);
    }

    /** Looks at the resolution at first, then less often, so that looking does not deepen a stall. */
    private CompletableFuture<Long> readable(BoundStatement select, long since) {
        Executor later = CompletableFuture.delayedExecutor(
                Math.max(resolutionNanos, (System.nanoTime() - since) / 10), NANOSECONDS, Runnable::run);
        return CompletableFuture.supplyAsync(() -> select, later)
                .thenCompose(session::executeAsync)
                .thenCompose(rows -> rows.remaining() > 0
                        ? CompletableFuture.completedFuture(System.nanoTime() - since)
                        : readable(select, since));
    }
}
