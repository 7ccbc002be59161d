package playlog.ingest.write;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import playlog.cassandra.Mutation;
import playlog.cassandra.catalog.CatalogLookups;
import playlog.cassandra.catalog.CatalogWrites;
import playlog.ingest.decode.PendingRecord;
import playlog.model.CatalogEvent;
import playlog.model.Key;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Replaces catalog entries in every table. It reads what is stored, mends the copies, and writes each entry's own table
 * last: after a crash that table still names the stale copies, so replay finds them.
 */
final class CatalogWriter {
    private final CatalogLookups originals;
    private final CatalogWrites statements;
    private final RetryingSession requests;

    CatalogWriter(CatalogLookups originals, CatalogWrites statements, RetryingSession requests) {
        this.originals = originals;
        this.statements = statements;
        this.requests = requests;
    }

    /** Calls must not overlap. */
    Mono<Void> write(List<PendingRecord<CatalogEvent>> entries) {
        Map<Key, List<CatalogLookups.Stored>> versions = new LinkedHashMap<>();
        entries.forEach(entry -> add(versions, new CatalogLookups.Stored(entry.content(), entry.writeTime())));
        List<CatalogEvent> distinct =
                versions.values().stream().map(same -> same.getFirst().entry()).toList();
        return Flux.fromIterable(originals.lookups(distinct))
                .flatMap(lookup -> requests.read(lookup.statement()).map(lookup.decoder()))
                .collectList()
                .flatMap(stored -> {
                    stored.forEach(version -> add(versions, version));
                    return replace(versions.values());
                });
    }

    /** An earlier attempt may have written the copies of any version, so those of all but the newest are deleted. */
    private Mono<Void> replace(Collection<List<CatalogLookups.Stored>> versionsByIdentity) {
        List<Mutation> copies = new ArrayList<>();
        List<Mutation> own = new ArrayList<>();
        for (List<CatalogLookups.Stored> versions : versionsByIdentity) {
            CatalogLookups.Stored newest =
                    Collections.max(versions, Comparator.comparingLong(CatalogLookups.Stored::writeTime));
            versions.forEach(
                    old -> copies.addAll(statements.staleCopies(old.entry(), newest.entry(), newest.writeTime())));
            copies.addAll(statements.copies(newest.entry(), newest.writeTime()));
            own.add(statements.original(newest.entry(), newest.writeTime()));
        }
        return requests.write(copies).then(Mono.defer(() -> requests.write(own)));
    }

    private static void add(Map<Key, List<CatalogLookups.Stored>> versions, CatalogLookups.Stored version) {
        versions.computeIfAbsent(version.entry().key(), _ -> new ArrayList<>()).add(version);
    }
}
