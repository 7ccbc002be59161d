package playlog.cassandra.schema;

import com.datastax.oss.driver.api.core.Version;
import com.datastax.oss.driver.api.core.metadata.Node;
import playlog.cassandra.KeyspaceSession;

/** The compaction and compression of new tables. */
public enum TableOptions {
    /** For Cassandra 5 and later. */
    TUNED,
    /** For servers that lack unified compaction, or choose such options themselves. */
    SERVER_DEFAULT;

    private static final int FIRST_MAJOR_WITH_UNIFIED = 5;

    /** Late plays land in old months, which suits unified compaction and not time windows. */
    private static final String COMPACTION = "compaction = {'class': 'UnifiedCompactionStrategy'}";

    /** Plays are nearly all of the data. A large chunk holds more of a listener's repeated names. */
    private static final String COMPRESSION_OF_PLAYS =
            "compression = {'class': 'ZstdCompressor', 'chunk_length_in_kb': 64}";

    /** Every node gets the table, so in a cluster that is being upgraded the oldest decides. */
    public static TableOptions supportedBy(KeyspaceSession database) {
        return database.session().getMetadata().getNodes().values().stream().allMatch(TableOptions::hasUnified)
                ? TUNED
                : SERVER_DEFAULT;
    }

    /** The statement's CQL with {@code $options} replaced. */
    String fillIn(Migration.Statement statement) {
        return switch (this) {
            case TUNED -> statement.cql().replace("$options", tunedFor(statement.table()));
            case SERVER_DEFAULT -> statement.cql().replaceFirst("\\s+(WITH|AND) \\$options", "");
        };
    }

    private static String tunedFor(String table) {
        return table.equals("tracks_by_user") ? COMPACTION + "\n    AND " + COMPRESSION_OF_PLAYS : COMPACTION;
    }

    private static boolean hasUnified(Node node) {
        Version version = node.getCassandraVersion();
        return version != null && version.getMajor() >= FIRST_MAJOR_WITH_UNIFIED;
    }
}
