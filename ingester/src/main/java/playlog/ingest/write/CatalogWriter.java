package playlog.ingest.write;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import playlog.cassandra.Mutation;
import playlog.cassandra.Requests;
import playlog.cassandra.catalog.CatalogLookups;
import playlog.cassandra.catalog.CatalogRemovals;
import playlog.cassandra.catalog.CatalogVersion;
import playlog.cassandra.catalog.CatalogWrites;
import playlog.cassandra.search.NameIndex;
import playlog.ingest.decode.PendingRecord;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.CatalogKey;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Replaces and deletes catalog entries in every table. It reads what is stored, mends the copies, and only then writes each
 * entry's own table: after a crash that table still names the stale copies, so replay finds them.
 */
final class CatalogWriter {
    private final Requests requests;
    private final CatalogLookups lookups;
    private final CatalogWrites statements;
    private final CatalogRemovals removals;
    private final NameIndex names;

    CatalogWriter(Requests requests) {
        this.requests = requests;
        lookups = new CatalogLookups(requests);
        statements = new CatalogWrites(requests.database());
        removals = new CatalogRemovals(requests);
        names = new NameIndex(requests);
    }

    /** Calls must not overlap. */
    Mono<Void> write(List<PendingRecord<CatalogEvent>> records) {
        Map<CatalogKey, Long> times =
                records.stream().collect(toMap(record -> record.content().key(), PendingRecord::writeTime, Math::max));
        // A delete is recorded before it is applied. So with removals read last, one under way elsewhere cannot be
        // missed by both reads.
        return Flux.concat(
                        Flux.fromIterable(records)
                                .map(record -> new CatalogVersion(record.content(), record.writeTime())),
                        lookups.stored(times.keySet()),
                        removals.since(times, CatalogRemovals::hash)
                                .flatMapIterable(Map::entrySet)
                                .map(removal ->
                                        new CatalogVersion(new CatalogDelete(removal.getKey()), removal.getValue())))
                .collectList()
                .flatMap(versions -> apply(new CatalogChanges(versions)));
    }

    private Mono<Void> apply(CatalogChanges changes) {
        List<Mutation> copies = new ArrayList<>();
        List<Mutation> own = new ArrayList<>();
        changes.staleCopies.forEach((copy, time) -> copies.add(statements.deleteCopy(copy.key(), copy.under(), time)));
        for (CatalogVersion version : changes.newest) {
            copies.addAll(statements.copies(version.entry(), version.writeTime()));
            own.add(statements.original(version.entry(), version.writeTime()));
        }
        return removals.record(changes.deleted, CatalogRemovals::hash)
                .then(requests.writeGrouped(copies))
                .then(names.prune(changes.namesOfStaleCopies))
                .then(requests.writeGrouped(own))
                .then(names.prune(changes.namesOfDeletedKeys))
                .then(names.add(changes.namesInUse));
    }
}
