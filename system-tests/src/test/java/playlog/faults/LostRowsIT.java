package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.fixture.TestServers;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Tables that lose their rows under a running ingester, whose cache of the month index must not outlive them. */
@FaultTest
class LostRowsIT {
    @AutoClose
    private static final Deployment deployment = new Deployment(TestServers.shared()).withSchema();

    private final UUID user = UUID.randomUUID();
    private final List<Play> history = Stream.of("2024-03-10T12:00:00Z", "2021-07-01T08:00:00Z")
            .map(time -> new Play(user, new PlayKey(Instant.parse(time), "X", "", "", 0, 0)))
            .toList();

    @BeforeAll
    static void startIngester() {
        deployment.ingest(Map.of()).awaitReady();
    }

    @Test
    void aHistoryPublishedAgainAfterATruncateIsFound() {
        deployment.store(history);
        deployment.cql("TRUNCATE $keyspace.tracks_by_user");
        deployment.cql("TRUNCATE $keyspace.months_by_user");

        deployment.store(history);

        assertThat(StoredRows.plays(deployment, user)).isEqualTo(history);
    }

    @Test
    void andAfterTheKeyspaceIsMadeAnew() {
        deployment.store(history);
        deployment.cql("DROP KEYSPACE $keyspace");
        deployment.withSchema();

        deployment.store(history);

        assertThat(StoredRows.plays(deployment, user)).isEqualTo(history);
    }

    @Test
    void andAfterAnOlderIndexIsRestored() {
        deployment.store(history.get(0));
        List<Row> backup = deployment.cql("SELECT id, month FROM $keyspace.months_by_user");
        deployment.store(history.get(1));
        deployment.cql("TRUNCATE $keyspace.months_by_user");
        backup.forEach(row -> deployment.cql(
                "INSERT INTO $keyspace.months_by_user (id, month) VALUES (?, ?)", row.getUuid(0), row.getLocalDate(1)));

        deployment.store(history);

        assertThat(StoredRows.plays(deployment, user)).isEqualTo(history);
    }
}
