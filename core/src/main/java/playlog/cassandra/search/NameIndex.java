package playlog.cassandra.search;

import static java.util.stream.Collectors.toSet;
import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.Requests;
import playlog.cassandra.catalog.CatalogReads;
import playlog.cassandra.catalog.CatalogRemovals;
import playlog.model.CatalogName;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Keeps in {@code names} just the names that the catalog has rows for, so that a search verifies nothing. Many entries share a
 * name, and they can be written in any order and by several processes, so callers follow one rule: they add a name after
 * writing its rows, and prune it after deleting any.
 */
public final class NameIndex {
    private static final int CHECKS_AT_ONCE = 32;

    private final Requests requests;
    private final CatalogRemovals removals;
    private final CatalogReads catalog;
    private final PreparedStatement insert;
    private final PreparedStatement delete;
    private final PreparedStatement select;

    public NameIndex(Requests requests) {
        this.requests = requests;
        KeyspaceSession database = requests.database();
        removals = new CatalogRemovals(requests);
        catalog = new CatalogReads(database);
        String row = "bucket = ? AND search_key = ? AND type = ? AND name = ?";
        insert = database.prepare(
                "INSERT INTO $keyspace.names (bucket, search_key, type, name, write_time) VALUES (?, ?, ?, ?, ?) USING TIMESTAMP ?");
        delete = database.prepare("DELETE FROM $keyspace.names USING TIMESTAMP ? WHERE " + row);
        select = database.prepare("SELECT write_time FROM $keyspace.names WHERE " + row);
    }

    /** Adds names at their write times. One that was removed later is added above that time, if it has rows now. */
    public Mono<Void> add(Map<CatalogName, Long> names) {
        return removals.since(names, CatalogRemovals::hash)
                .flatMap(removed -> Flux.fromIterable(removed.keySet())
                        .flatMap(name -> hasRows(name).filter(has -> has).map(_ -> name), CHECKS_AT_ONCE)
                        .collect(toSet())
                        .flatMap(back -> {
                            Map<CatalogName, Long> times = new HashMap<>(names);
                            removed.forEach((name, time) ->
                                    times.compute(name, (_, _) -> back.contains(name) ? time + 1 : null));
                            return write(
                                    times,
                                    (row, time) ->
                                            insert.bind(row.bucket(), row.key(), row.type(), row.name(), time, time));
                        }));
    }

    /** Removes those of the names that have no rows, at their write times or later. Gives their number. */
    public Mono<Integer> prune(Map<CatalogName, Long> names) {
        // The time is read before the rows. Whoever adds the name after that has a later one.
        return Flux.fromIterable(names.entrySet())
                .flatMap(
                        name -> listedAt(name.getKey())
                                .reduce(name.getValue(), Math::max)
                                .flatMap(time -> hasRows(name.getKey())
                                        .filter(has -> !has)
                                        .map(_ -> Map.entry(name.getKey(), time))),
                        CHECKS_AT_ONCE)
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .flatMap(unused -> removals.record(unused, CatalogRemovals::hash)
                        .then(write(
                                unused,
                                (row, time) -> delete.bind(time, row.bucket(), row.key(), row.type(), row.name())))
                        .thenReturn(unused.size()));
    }

    /** The name in a row that begins with the type and the name. */
    static CatalogName name(Row row) {
        return new CatalogName(CatalogName.Type.withKey(text(row, 0)), text(row, 1));
    }

    private Flux<Long> listedAt(CatalogName name) {
        return Flux.fromStream(() -> RowKey.all(name))
                .concatMap(row -> requests.read(select.bind(row.bucket(), row.key(), row.type(), row.name())))
                .map(row -> row.getLong(0));
    }

    private Mono<Boolean> hasRows(CatalogName name) {
        return requests.call(() -> catalog.hasRows(name));
    }

    private Mono<Void> write(Map<CatalogName, Long> names, BiFunction<RowKey, Long, BoundStatement> statement) {
        List<Mutation> rows = new ArrayList<>();
        names.forEach((name, time) ->
                RowKey.all(name).forEach(row -> rows.add(Mutation.of(statement.apply(row, time)))));
        return requests.writeGrouped(rows);
    }

    private record RowKey(String bucket, String key, String type, String name) {
        static Stream<RowKey> all(CatalogName name) {
            return SearchKeys.all(name.name()).stream()
                    .map(key -> new RowKey(NameBuckets.of(key), key, name.type().key(), name.name()));
        }
    }
}
