package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;

/** What differs between Cassandra's versions. */
class ServerVersionsIT {
    private static final boolean OLDEST = "oldest".equals(System.getProperty("servers"));

    @Test
    void tablesGetUnifiedCompactionWhereCassandraHasIt() {
        Deployment deployment = Deployment.shared();

        assertThat(deployment
                        .cql("SELECT release_version FROM system.local")
                        .getFirst()
                        .getString(0))
                .startsWith(OLDEST ? "4.1." : "5.");
        assertThat(deployment.cql(
                        "SELECT compaction FROM system_schema.tables WHERE keyspace_name = ?",
                        deployment.database().keyspace()))
                .isNotEmpty()
                .map(table -> table.getMap(0, String.class, String.class).get("class"))
                .allMatch(name -> name.endsWith(OLDEST ? "SizeTieredCompactionStrategy" : "UnifiedCompactionStrategy"));
    }

    @Test
    void onlyThePlaysGetZstdAndOnlyOnCassandra5() {
        Deployment deployment = Deployment.shared();

        assertThat(deployment.cql(
                        "SELECT table_name, compression FROM system_schema.tables WHERE keyspace_name = ?",
                        deployment.database().keyspace()))
                .filteredOn(table ->
                        table.getMap(1, String.class, String.class).get("class").endsWith("ZstdCompressor"))
                .map(table -> table.getString(0))
                .isEqualTo(OLDEST ? List.of() : List.of("tracks_by_user"));
    }
}
