package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.app.EnvironmentOptions;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.plays.PlayWrites;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.wire.EncodedBatch;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.fixture.TestServers;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Cassandra must read the batches that Playlog encodes itself, however the driver is set up. */
class EncodedBatchIT {
    @AutoClose
    private static final Deployment deployment = new Deployment(TestServers.shared()).withSchema();

    private final UUID user = UUID.randomUUID();

    @ParameterizedTest
    @CsvSource({"V4, none", "V4, lz4", "V5, none", "V5, lz4"})
    void storesAndDeletesUnderEveryProtocol(String version, String compression) {
        // Too many for one segment of protocol 5.
        List<Play> plays = IntStream.range(0, 1_500).mapToObj(this::play).toList();
        List<EncodedPlay> rows = new ArrayList<>();
        plays.forEach(play -> rows.add(EncodedPlay.of(play, false, 1)));
        rows.add(EncodedPlay.of(plays.get(0), true, 2));

        try (KeyspaceSession database = EnvironmentOptions.read(new CassandraOptions(), deployment.environment())
                .connect(
                        Map.of("advanced.protocol.version", version, "advanced.protocol.compression", compression),
                        null)) {
            database.session().execute(batch(writes(database).rows(rows)));
        }

        assertThat(stored()).containsExactlyInAnyOrderElementsOf(plays.subList(1, 1_500));
    }

    @Test
    void asksForTheConsistencyThatIsSet() {
        BatchStatement batch = batch(onePlay()).setConsistencyLevel(ConsistencyLevel.TWO);

        assertThatThrownBy(() -> deployment.database().session().execute(batch))
                .hasMessageContaining("consistency TWO");
    }

    @Test
    void isPreparedAgainForANodeThatForgotIt() {
        Mutation mutation = onePlay();
        // Cassandra drops the statements of a table whose columns change.
        deployment.cql("ALTER TABLE $keyspace.tracks_by_user ADD spare int");
        System.gc();

        deployment.database().session().execute(batch(mutation));

        assertThat(stored()).containsExactly(play(1));
    }

    private List<Play> stored() {
        return deployment
                .cql("SELECT * FROM $keyspace.tracks_by_user WHERE id = ? AND month = '2000-01-01'", user)
                .stream()
                .map(StoredRows::play)
                .toList();
    }

    private Mutation onePlay() {
        return writes(deployment.database()).rows(List.of(EncodedPlay.of(play(1), false, 1)));
    }

    private Play play(int i) {
        return new Play(
                        user,
                        new PlayKey(
                                Play.EARLIEST.plusSeconds(i),
                                "Jóga 🎵 " + i,
                                i % 2 == 0 ? "" : "Björk",
                                i % 3 == 0 ? "" : "Homogenic",
                                1997,
                                i % 11))
                .withLength(i % 5 == 0 ? null : i)
                .withPlayedMs(i % 7 == 0 ? null : 2 * i);
    }

    private static PlayWrites writes(KeyspaceSession database) {
        return new PlayWrites(database, new Retention(null));
    }

    private static BatchStatement batch(Mutation mutation) {
        return EncodedBatch.of(deployment.database().keyspaceId(), List.of(mutation));
    }
}
