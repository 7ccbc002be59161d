package playlog.cassandra.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import playlog.runtime.Resources;

/** A release's migrations, numbered from 1 without gaps. The last number is its schema version. */
public final class Migrations {
    /** The files in {@code migrations}. A released file is never edited. */
    public static final Migrations CURRENT =
            load("001-tables.cql", "002-ids-and-attributes.cql", "003-removals.cql", "004-search.cql");

    private final List<Migration> inOrder;

    private Migrations(List<Migration> inOrder) {
        this.inOrder = List.copyOf(inOrder);
    }

    /**
     * These migrations and one more.
     *
     * @throws IllegalArgumentException if it is misnumbered, or a statement is not additive and idempotent
     */
    public Migrations plus(String file, String cql) {
        List<Migration> longer = new ArrayList<>(inOrder);
        longer.add(Migration.parse(version() + 1, file, cql));
        return new Migrations(longer);
    }

    public int version() {
        return inOrder.size();
    }

    List<Migration> inOrder() {
        return inOrder;
    }

    /** Each table's columns, primary key and clustering order after the last migration, as CQL. */
    Map<String, List<String>> tables() {
        Map<String, List<String>> tables = new LinkedHashMap<>();
        inOrder.stream()
                .flatMap(migration -> migration.statements().stream())
                .forEach(statement -> tables.computeIfAbsent(statement.table(), _ -> new ArrayList<>())
                        .addAll(statement.definitions()));
        return tables;
    }

    private static Migrations load(String... files) {
        Migrations migrations = new Migrations(List.of());
        for (String file : files) {
            migrations = migrations.plus(file, Resources.text(Migrations.class, "migrations/" + file));
        }
        return migrations;
    }
}
