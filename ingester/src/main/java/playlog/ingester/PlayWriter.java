package playlog.ingester;

import java.util.ArrayList;
import java.util.List;
import playlog.store.Mutation;
import playlog.store.PlayRow;
import playlog.store.PlayWrites;
import reactor.core.publisher.Mono;

/** Writes plays, one mutation for each month bucket, with the index entry of each month not yet known to have one. */
final class PlayWriter {
    private final PlayWrites statements;
    private final IndexedMonths indexed;
    private final Requests requests;

    PlayWriter(PlayWrites statements, IndexedMonths indexed, Requests requests) {
        this.statements = statements;
        this.indexed = indexed;
        this.requests = requests;
    }

    Mono<Void> write(List<Entry<PlayRow>> entries) {
        List<Mutation> mutations = new ArrayList<>();
        List<PlayRow.Partition> newMonths = new ArrayList<>();
        int generation = indexed.generation();
        int next = 0;
        while (next < entries.size()) {
            List<PlayRow> rows = bucketRows(entries, next);
            mutations.add(statements.rows(rows));
            PlayRow.Partition partition = rows.get(0).partition();
            if (!indexed.contains(partition) && hasPlay(rows)) {
                mutations.add(statements.month(rows.get(0)));
                newMonths.add(partition);
            }
            next += rows.size();
        }
        return requests.write(mutations)
                .doOnSuccess(done -> newMonths.forEach(month -> indexed.add(month, generation)));
    }

    private static boolean hasPlay(List<PlayRow> rows) {
        for (PlayRow row : rows) {
            if (!row.isDeletion()) {
                return true;
            }
        }
        return false;
    }

    /** The rows from the given one on that share its bucket, as many as fit one mutation. */
    private static List<PlayRow> bucketRows(List<Entry<PlayRow>> entries, int from) {
        PlayRow first = entries.get(from).content();
        List<PlayRow> rows = new ArrayList<>();
        int bytes = 0;
        for (Entry<PlayRow> entry : entries.subList(from, entries.size())) {
            bytes += entry.content().bytes();
            if (!entry.content().sharesBucketWith(first) || bytes > Packing.ONE_PARTITION_BYTES) {
                break;
            }
            rows.add(entry.content());
        }
        return rows;
    }
}
