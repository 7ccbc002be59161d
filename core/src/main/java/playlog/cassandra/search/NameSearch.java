package playlog.cassandra.search;

import static java.util.concurrent.CompletableFuture.completedStage;
import static playlog.cassandra.select.ClusteringColumn.ascending;
import static playlog.cassandra.select.PreparedSelect.text;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.KeysetSelect;
import playlog.cassandra.select.PageKey;
import playlog.cassandra.select.RefusedReads;
import playlog.cassandra.select.TextRange;
import playlog.model.CatalogName;
import playlog.model.PlayKey;

/** Finds the names whose search key begins with a query's, in the order of their keys. Equal keys therefore come first. */
public final class NameSearch {
    /** How many rows a read may pass over because it lists their names under another key. */
    public static final int MAX_REPEATS = 10_000;

    /** Rows read beyond those needed, so that a few repeats cost no further read. */
    private static final int SPARE_ROWS = 8;

    private static final int MAX_SPARE_ROWS = 1000;

    /** A name, and the search key that it was found under. */
    public record Match(String key, CatalogName name) {
        public PageKey pageKey() {
            return new PageKey(
                    new PlayKey(Instant.EPOCH, key, name.name(), name.type().key(), 0, 0));
        }
    }

    /** The read met more than {@link #MAX_REPEATS}. */
    public static final class TooManyRepeatsException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final KeysetSelect<Match> select;

    public NameSearch(KeyspaceSession database) {
        select = new KeysetSelect<>(
                database,
                new RefusedReads(),
                "SELECT type, name, search_key FROM $keyspace.names WHERE bucket = ?",
                row -> new Match(text(row, 2), NameIndex.name(row)),
                List.of(
                        ascending("search_key", TextRange.ALL, PlayKey::title),
                        ascending("type", TextRange.ALL, PlayKey::albumTitle),
                        ascending("name", TextRange.ALL, PlayKey::performer)));
    }

    /** The first {@code count} matches after the page key, read as in {@link playlog.cassandra.catalog.CatalogReads}. */
    public CompletionStage<List<Match>> find(
            String query, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        String prefix = SearchKeys.of(query);
        List<String> buckets = NameBuckets.covering(prefix);
        if (after == null) {
            return new Scan(prefix, count, maySlice).read(buckets, null);
        }
        String key = after.key().title();
        return key.startsWith(prefix)
                ? new Scan(prefix, count, maySlice)
                        .read(buckets.subList(buckets.indexOf(NameBuckets.of(key)), buckets.size()), after)
                : completedStage(List.of());
    }

    /** The state of one search, whose buckets are read one after another. */
    private final class Scan {
        private final String prefix;
        private final int count;
        private final BooleanSupplier maySlice;
        private final List<Match> found = new ArrayList<>();
        private int repeats;

        Scan(String prefix, int count, BooleanSupplier maySlice) {
            this.prefix = prefix;
            this.count = count;
            this.maySlice = maySlice;
        }

        CompletionStage<List<Match>> read(List<String> buckets, @Nullable PageKey after) {
            if (found.size() >= count || buckets.isEmpty()) {
                return completedStage(found.subList(0, Math.min(count, found.size())));
            }
            if (repeats > MAX_REPEATS) {
                throw new TooManyRepeatsException();
            }
            int wanted = count - found.size() + Math.clamp(repeats, SPARE_ROWS, MAX_SPARE_ROWS);
            TextRange keys = new TextRange(prefix, prefix + Character.toString(Character.MAX_CODE_POINT));
            return select.read(List.of(buckets.getFirst()), keys, after, wanted, maySlice)
                    .thenCompose(rows -> {
                        rows.forEach(this::add);
                        return rows.size() < wanted
                                ? read(buckets.subList(1, buckets.size()), null)
                                : read(buckets, rows.getLast().pageKey());
                    });
        }

        /** A name whose two keys both match is listed under its first. */
        private void add(Match row) {
            String name = row.name().name();
            if (SearchKeys.hasAmpersand(name)) {
                String first = SearchKeys.of(name);
                if (!first.equals(row.key()) && first.startsWith(prefix)) {
                    repeats++;
                    return;
                }
            }
            found.add(row);
        }
    }
}
