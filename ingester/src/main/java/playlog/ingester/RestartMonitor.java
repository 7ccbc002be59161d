package playlog.ingester;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.NoNodeAvailableException;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import playlog.service.Crash;
import playlog.service.Durations;
import playlog.service.FailureException;
import playlog.store.Database;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Keeps asking the Cassandra nodes when they started. By default a node acknowledges a write first and syncs it later, so
 * one that has restarted may lack its last writes.
 */
final class RestartMonitor implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final Duration DEFAULT_SYNC_PERIOD = Duration.ofSeconds(10);

    /** A node stops acknowledging when its last sync is one and a half periods old. This allows twice that. */
    private static final int PERIODS_UNTIL_SYNCED = 3;

    private final Database database;
    private final Duration syncWindow;
    private final Disposable schedule;
    private volatile NodeStarts latest;

    /** Asks for the first time, blocking. */
    RestartMonitor(Database database) {
        this.database = database;
        syncWindow = Collections.max(List.of(DEFAULT_SYNC_PERIOD, syncPeriod(database)))
                .multipliedBy(PERIODS_UNTIL_SYNCED);
        latest = ask(0).blockOptional().orElseThrow(NoNodeAvailableException::new);
        schedule = Mono.delay(INTERVAL)
                .then(Mono.defer(() -> ask(latest.newest())))
                // The driver knows no local node for a moment when the only one is replaced.
                .onErrorComplete(FailureException.class)
                .repeat()
                .subscribe(found -> latest = found, failure -> Crash.of(Thread.currentThread(), failure));
    }

    NodeStarts latest() {
        return latest;
    }

    /** A node that runs this long after it acknowledged a write has it on disk. */
    Duration syncWindow() {
        return syncWindow;
    }

    @Override
    public void close() {
        schedule.dispose();
    }

    /** Empty when no node answers. */
    private Mono<NodeStarts> ask(long newestBefore) {
        long askedAt = System.nanoTime();
        List<Node> nodes = database.localNodes();
        return Flux.fromIterable(nodes)
                .flatMap(this::start)
                .collectList()
                .filter(starts -> !starts.isEmpty())
                .map(starts -> NodeStarts.of(askedAt, starts, nodes.size(), hasOneReplica(nodes.get(0)), newestBefore));
    }

    private Mono<Long> start(Node node) {
        return Mono.fromCompletionStage(() -> database.session()
                        .executeAsync(SimpleStatement.newInstance(
                                        "SELECT gossip_generation FROM system.local WHERE key = 'local'")
                                .setNode(node)))
                .onErrorComplete(RuntimeException.class)
                .map(result -> (long) requireNonNull(result.one()).getInt(0));
    }

    /** A keyspace that has been dropped counts as having one, which errs towards a replay. */
    private boolean hasOneReplica(Node local) {
        Map<String, String> replication = database.session()
                .getMetadata()
                .getKeyspace(database.keyspaceId())
                .map(KeyspaceMetadata::getReplication)
                .orElse(Map.of());
        return "1"
                .equals(replication.getOrDefault(
                        local.getDatacenter(), replication.getOrDefault("replication_factor", "1")));
    }

    private static Duration syncPeriod(Database database) {
        try {
            Row setting = database.session()
                    .execute("SELECT value FROM system_views.settings WHERE name = 'commitlog_sync_period'")
                    .one();
            String period = setting == null ? null : setting.getString(0);
            return period == null ? DEFAULT_SYNC_PERIOD : Durations.parse(period);
        } catch (QueryValidationException notPermitted) {
            return DEFAULT_SYNC_PERIOD;
        }
    }
}
