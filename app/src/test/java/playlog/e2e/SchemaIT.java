package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import playlog.kafka.Topic;

class SchemaIT {
    private final Deployment deployment = new Deployment(Servers.shared());

    @AfterEach
    void stop() {
        deployment.close();
    }

    @Test
    void createsEverythingAndIsSafeToRepeat() {
        deployment.withSchema();
        deployment.cql("INSERT INTO $keyspace.users (id, name) VALUES (?, 'Joe')", new UUID(1, 1));

        deployment.withSchema();

        assertThat(deployment.cql("SELECT name FROM $keyspace.users")).hasSize(1);
        assertThat(deployment.cql("SELECT version FROM $keyspace.schema_versions"))
                .extracting(row -> row.getInt(0))
                .containsExactly(1);
        assertThat(deployment.ends(List.of(Topic.PLAYS))).hasSize(8);
        assertThat(deployment.ends(List.of(Topic.CATALOG))).hasSize(1);
    }
}
