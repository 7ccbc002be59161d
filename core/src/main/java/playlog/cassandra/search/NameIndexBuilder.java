package playlog.cassandra.search;

import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.google.common.base.Suppliers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import playlog.cassandra.DirectRequests;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.WriteTimes;
import playlog.cassandra.catalog.AlbumRows;
import playlog.cassandra.select.TokenScan;
import playlog.model.CatalogName;
import reactor.core.publisher.Mono;

/** Brings {@code names} in line with a catalog that was written without it. It blocks, and is safe beside running ingesters. */
public final class NameIndexBuilder {
    private static final int ROWS_AT_ONCE = 5000;

    /** Write times lie this far back, so that what an ingester does meanwhile stands. A guardrail may refuse much older ones. */
    private static final Duration BACKDATING = Duration.ofHours(1);

    /** An entry's own table, which names all that its copies do. */
    private record Source(String table, String columns, String partitionKey, Function<Row, List<CatalogName>> names) {}

    private static final List<Source> SOURCES = List.of(
            new Source(
                    "performers",
                    "name",
                    "name",
                    row -> List.of(new CatalogName(CatalogName.Type.PERFORMER, text(row, 0)))),
            new Source("albums_by_title", AlbumRows.COLUMNS, "title", row -> CatalogName.of(AlbumRows.album(row))),
            // An album without tracks has a row for its genre alone.
            new Source(
                    "tracks_by_album",
                    "title",
                    "album_title, album_year",
                    row -> row.isNull(0) ? List.of() : List.of(new CatalogName(CatalogName.Type.TRACK, text(row, 0)))));

    private final KeyspaceSession database;
    private final Supplier<NameIndex> index;
    private final LongConsumer progress;
    private long rowsRead;

    /** Progress is the number of rows read so far. */
    public NameIndexBuilder(KeyspaceSession database, LongConsumer progress) {
        this.database = database;
        this.progress = progress;
        // A new keyspace has no rows to prepare its many statements for.
        index = Suppliers.memoize(() -> new NameIndex(new DirectRequests(database)));
    }

    /** Adds the names of each table that no earlier run finished. */
    public void build() {
        // A table that was dropped and created again has another id.
        String id = database.metadata()
                .getTable("names")
                .flatMap(TableMetadata::getId)
                .map(UUID::toString)
                .orElse("");
        for (Source source : SOURCES) {
            String setting = "names_of_" + source.table();
            Row done = database.session()
                    .execute(database.qualify("SELECT value FROM $keyspace.settings WHERE name = ?"), setting)
                    .one();
            if (done == null || !text(done, 0).equals(id)) {
                add(source);
                database.session()
                        .execute(
                                database.qualify("INSERT INTO $keyspace.settings (name, value) VALUES (?, ?)"),
                                setting,
                                id);
            }
        }
    }

    /** Removes the names without rows and adds all others. Returns the number removed. */
    public long repair() {
        LongAdder removed = new LongAdder();
        scan(
                new Source("names", "type, name", "bucket", row -> List.of(NameIndex.name(row))),
                names -> index.get().prune(names).doOnNext(removed::add));
        SOURCES.forEach(this::add);
        return removed.sum();
    }

    private void add(Source source) {
        scan(source, names -> index.get().add(names));
    }

    private void scan(Source source, Function<Map<CatalogName, Long>, Mono<?>> action) {
        new TokenScan(
                        database,
                        "SELECT %s FROM $keyspace.%s".formatted(source.columns(), source.table()),
                        source.partitionKey())
                .read(rows -> rows.gather(Gatherers.windowFixed(ROWS_AT_ONCE)).forEach(some -> {
                    long writeTime = WriteTimes.of(Instant.now().minus(BACKDATING));
                    Map<CatalogName, Long> names = new HashMap<>();
                    some.forEach(row -> source.names().apply(row).forEach(name -> names.put(name, writeTime)));
                    action.apply(names).block();
                    rowsRead += some.size();
                    progress.accept(rowsRead);
                }));
    }
}
