package playlog.cassandra.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One CQL file. Its statements only add, so that earlier releases keep working, and are idempotent, so that an
 * interrupted run can be repeated.
 */
record Migration(int version, String file, List<Statement> statements) {
    private static final String COLUMN = "\\w+ \\w+(?:<[\\w<>]+(?:, [\\w<>]+)*>)?(?: STATIC)?";

    private static final Pattern CREATE_TABLE =
            Pattern.compile("CREATE TABLE IF NOT EXISTS \\$keyspace\\.(\\w+) \\(\\s+"
                    + "((?:" + COLUMN + ",\\R\\s*)+PRIMARY KEY \\(\\(.*\\))\\s+"
                    + "\\) WITH (?:(CLUSTERING ORDER BY \\(.*\\))\\s+AND )?\\$options");

    private static final Pattern ADD_COLUMN =
            Pattern.compile("ALTER TABLE \\$keyspace\\.(\\w+) ADD IF NOT EXISTS (" + COLUMN + ")");

    /** A statement, and the definitions that it gives its table: columns, primary key and clustering order. */
    record Statement(String cql, String table, List<String> definitions) {}

    static Migration parse(int version, String file, String text) {
        if (!file.startsWith("%03d-".formatted(version))) {
            throw new IllegalArgumentException("%s must be numbered %03d.".formatted(file, version));
        }
        return new Migration(
                version,
                file,
                Stream.of(text.replaceAll("--.*", "").split(";", -1))
                        .filter(cql -> !cql.isBlank())
                        .map(cql -> statement(file, cql.strip()))
                        .toList());
    }

    /** The statements to run, in order. The last one records the version. */
    List<String> cql(String keyspace, TableOptions options) {
        return Stream.concat(
                        statements.stream().map(options::fillIn),
                        Stream.of("INSERT INTO $keyspace.schema_versions (version) VALUES (" + version + ")"))
                .map(cql -> cql.replace("$keyspace", keyspace))
                .toList();
    }

    private static Statement statement(String file, String cql) {
        Matcher add = ADD_COLUMN.matcher(cql);
        if (add.matches()) {
            return new Statement(cql, add.group(1), List.of(add.group(2)));
        }
        Matcher create = CREATE_TABLE.matcher(cql);
        if (!create.matches()) {
            throw new IllegalArgumentException(
                    "%s may only create tables and add columns, in the forms that docs/upgrading.md shows, not: %s"
                            .formatted(file, cql));
        }
        List<String> definitions = new ArrayList<>(List.of(create.group(2).split(",\\R\\s*", -1)));
        if (create.group(3) != null) {
            definitions.add(create.group(3));
        }
        return new Statement(cql, create.group(1), definitions);
    }
}
