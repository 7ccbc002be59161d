package playlog.ingester;

import java.util.ArrayList;
import java.util.List;
import playlog.event.MonthBucket;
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
        List<MonthBucket> newMonths = new ArrayList<>();
        int next = 0;
        while (next < entries.size()) {
            List<PlayRow> rows = bucketRows(entries, next);
            mutations.add(statements.rows(rows));
            MonthBucket bucket = rows.get(0).bucket();
            if (!indexed.contains(bucket) && !rows.stream().allMatch(PlayRow::isDeletion)) {
                mutations.add(statements.month(bucket, entries.get(next).writeTime()));
                newMonths.add(bucket);
            }
            next += rows.size();
        }
        return requests.write(mutations).doOnSuccess(done -> newMonths.forEach(indexed::add));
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
