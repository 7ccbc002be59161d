package playlog.cassandra.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.File;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.UserIdType;

class MigrationsTest {
    private static final int NEXT = Migrations.CURRENT.version() + 1;
    private static final String FILE = "%03d-test.cql".formatted(NEXT);

    @Test
    void everyFileInTheFolderIsLoaded() {
        assertThat(Migrations.CURRENT.inOrder())
                .extracting(Migration::file)
                .containsExactlyInAnyOrder(new File("src/main/resources/playlog/cassandra/schema/migrations").list());
    }

    @Test
    void aTableHasTheDefinitionsOfEveryStatementOnIt() {
        Migrations migrations = Migrations.CURRENT.plus(FILE, """
                -- A comment; it is not a statement.
                CREATE TABLE IF NOT EXISTS $keyspace.devices (
                    id uuid,
                    name text,
                    settings map<text, frozen<list<int>>>,
                    PRIMARY KEY ((id), name)
                ) WITH CLUSTERING ORDER BY (name DESC)
                    AND $options;
                ALTER TABLE $keyspace.devices ADD IF NOT EXISTS tags map<text, text> STATIC;
                """);

        assertThat(migrations.tables().get("devices"))
                .containsExactly(
                        "id uuid",
                        "name text",
                        "settings map<text, frozen<list<int>>>",
                        "PRIMARY KEY ((id), name)",
                        "CLUSTERING ORDER BY (name DESC)",
                        "tags map<text, text> STATIC");
    }

    @Test
    void theScriptRecordsEachVersionAfterItsStatements() {
        Migrations migrations =
                Migrations.CURRENT.plus(FILE, "ALTER TABLE $keyspace.users ADD IF NOT EXISTS plan text;");

        assertThat(Schema.script(migrations, "music", Map.of("dc1", 3), TableOptions.TUNED, UserIdType.UUID))
                .containsSubsequence(
                        "CREATE KEYSPACE IF NOT EXISTS music",
                        "-- Migration 001-tables.cql",
                        "CREATE TABLE IF NOT EXISTS music.schema_versions",
                        "INSERT INTO music.schema_versions (version) VALUES (1);",
                        "-- Migration " + FILE,
                        "ALTER TABLE music.users ADD IF NOT EXISTS plan text;",
                        "INSERT INTO music.schema_versions (version) VALUES (" + NEXT + ");");
    }

    @Test
    void withTheServersOwnOptionsTablesEndAtTheirKeyOrOrder() {
        assertThat(Schema.withinKeyspace(Migrations.CURRENT, "music", TableOptions.SERVER_DEFAULT, UserIdType.UUID))
                .filteredOn(cql -> cql.startsWith("CREATE TABLE"))
                .hasSameSizeAs(Migrations.CURRENT.tables().keySet())
                .allSatisfy(cql -> assertThat(cql).endsWith(")").doesNotContain("$", "compaction", "compression"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP TABLE IF EXISTS $keyspace.users",
                "TRUNCATE $keyspace.users",
                "DELETE FROM $keyspace.schema_versions WHERE version = 1",
                "ALTER TABLE $keyspace.users DROP name",
                "ALTER TABLE $keyspace.users RENAME id TO user_id",
                "ALTER TABLE $keyspace.users WITH default_time_to_live = 1",
                "ALTER TABLE $keyspace.users ADD plan text",
                "ALTER TABLE $keyspace.users ADD IF NOT EXISTS a map<int, int>, b list<int>",
                "ALTER TABLE $keyspace.users ADD IF NOT EXISTS plan text; DROP TABLE $keyspace.users",
                "CREATE TABLE $keyspace.devices (\n    id uuid,\n    PRIMARY KEY ((id))\n) WITH $options"
            })
    void aStatementThatIsNotAdditiveAndIdempotentIsRefused(String cql) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Migrations.CURRENT.plus(FILE, cql))
                .withMessageStartingWith(FILE + " may only create tables and add columns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"001-again.cql", "999-gap.cql", "unnumbered.cql"})
    void aMisnumberedFileIsRefused(String file) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Migrations.CURRENT.plus(file, ""))
                .withMessage("%s must be numbered %03d.", file, NEXT);
    }
}
