package playlog.faults;

import static java.time.ZoneOffset.UTC;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import playlog.app.local.LocalCassandra;
import playlog.app.local.Ports;
import playlog.cassandra.schema.Schema;
import playlog.fixture.Deployment;
import playlog.fixture.ScratchFolders;
import playlog.fixture.TestServers;
import reactor.core.publisher.Flux;

/** A dedicated Cassandra for API tests. The API needs no Kafka, so rows are written directly. */
final class ApiTables implements AutoCloseable {
    static final int FULL_MONTH = 148_800;

    /** A divisor of FULL_MONTH, so that no batch spans two partitions. */
    private static final int BATCH_ROWS = 1200;

    final LocalCassandra cassandra = new LocalCassandra(ScratchFolders.folder("cassandra"), Ports.free(), Map.of());
    final Deployment deployment = new Deployment(new TestServers("unused", cassandra.address()));

    ApiTables() {
        TestServers.start(cassandra);
        Schema.statements(deployment.database().keyspace(), Map.of("datacenter1", 1))
                .forEach(deployment::cql);
    }

    /** The path of the summary of the first month that {@link #insert} fills. */
    static String summary(UUID user) {
        return "/v1/users/" + user + "/summary?month=2020-01";
    }

    /** Fills months from January 2020 on, with one text for a play's title, performer and album. */
    void insert(UUID user, int count, IntFunction<String> text) {
        write("""
                INSERT INTO $keyspace.tracks_by_user (id, month, timestamp, album_title, album_year, number, title, performer)
                VALUES (?, ?, ?, ?, 0, 0, ?, ?)
                """, count, n -> {
            LocalDate month = LocalDate.of(2020, 1, 1).plusMonths(n / FULL_MONTH);
            if (n % FULL_MONTH == 0) {
                deployment.cql("INSERT INTO $keyspace.months_by_user (id, month) VALUES (?, ?)", user, month);
            }
            String name = text.apply(n);
            Instant timestamp = month.atStartOfDay().toInstant(UTC).plusSeconds(n % FULL_MONTH);
            return new Object[] {user, month, timestamp, name, name, name};
        });
    }

    void write(String cql, int count, IntFunction<Object[]> values) {
        var statement = deployment.database().prepare(cql);
        Flux.range(0, count)
                .map(n -> statement.bind(values.apply(n)))
                .buffer(BATCH_ROWS)
                .toStream(1)
                .forEach(rows -> deployment
                        .database()
                        .session()
                        .execute(BatchStatement.newInstance(BatchType.UNLOGGED).addAll(rows)));
    }

    @Override
    public void close() {
        deployment.close();
        cassandra.process().destroyForcibly();
    }
}
