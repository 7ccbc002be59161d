package playlog.ingester;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.Topics;
import playlog.store.Database;
import playlog.store.Schema;

/** Says at start where the servers' own settings fall short of what the delivery promise needs. */
final class Durability {
    private static final Logger LOG = LoggerFactory.getLogger(Durability.class);

    private Durability() {}

    static void warnAboutCommitLog(Database database) {
        KeyspaceMetadata keyspace = database.session()
                .getMetadata()
                .getKeyspace(database.keyspace())
                .orElseThrow();
        String dataCentre = database.localNodes().get(0).getDatacenter();
        Map<String, String> replication = keyspace.getReplication();
        if (!"1".equals(replication.getOrDefault(dataCentre, replication.get("replication_factor")))) {
            return;
        }
        try {
            Row setting = database.session()
                    .execute("SELECT value FROM system_views.settings WHERE name = 'commitlog_sync'")
                    .one();
            if (setting != null && "periodic".equals(setting.getString(0))) {
                LOG.warn(
                        "Keyspace {} has one replica, and Cassandra acknowledges writes before it syncs them: a crash of the "
                                + "node can lose its last seconds of plays. Set commitlog_sync: batch, or use three replicas.",
                        database.keyspace());
            }
        } catch (QueryValidationException e) {
            LOG.warn(
                    "Keyspace {} has one replica, and this role cannot read commitlog_sync. Unless it is batch or group, a "
                            + "crash of the node can lose its last seconds of plays.",
                    database.keyspace());
        }
    }

    static void warnAboutRetention(KafkaOptions kafka, Topics topics) {
        Topic.inputs().stream()
                .map(kafka::name)
                .filter(name -> topics.retention(name).compareTo(Schema.REPLAY_WINDOW) > 0)
                .forEach(name -> LOG.warn(
                        "Topic {} keeps records for over 7 days, so a replay could bring back erased plays. "
                                + "Run `playlog schema` to shorten that.",
                        name));
    }
}
