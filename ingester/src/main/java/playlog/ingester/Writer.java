package playlog.ingester;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import playlog.event.Erase;
import playlog.event.Event;
import playlog.event.User;
import playlog.store.CatalogOriginals;
import playlog.store.CatalogWrites;
import playlog.store.Database;
import playlog.store.Mutation;
import playlog.store.PlayWrites;
import playlog.store.Retention;
import playlog.store.UserWrites;
import reactor.core.publisher.Mono;

/** Finishes a batch: each of its entries ends up in Cassandra or in the dead-letter topic. */
final class Writer {
    private final Requests requests;
    private final PlayWriter plays;
    private final UserWrites users;
    private final CatalogWriter catalog;
    private final DeadLetters deadLetters;
    private final IngestMetrics metrics;

    /** Prepares every statement, blocking. */
    Writer(
            Database database,
            Retention retention,
            ConcurrencyLimit limit,
            DeadLetters deadLetters,
            IngestMetrics metrics) {
        IndexedMonths indexed = new IndexedMonths(Runtime.getRuntime().maxMemory() / 20);
        requests = new Requests(database, limit, metrics, indexed::forget);
        plays = new PlayWriter(new PlayWrites(database, retention), indexed, requests);
        users = new UserWrites(database);
        catalog = new CatalogWriter(new CatalogOriginals(database), new CatalogWrites(database), requests);
        this.deadLetters = deadLetters;
        this.metrics = metrics;
    }

    Mono<Batch> write(Batch batch) {
        Mono<Void> written;
        if (batch instanceof Batch.Plays rows) {
            written = store(stillOwned(rows.entries()), plays::write);
        } else if (batch instanceof Batch.Users changes) {
            written = store(stillOwned(changes.entries()), this::writeUsers);
        } else if (batch instanceof Batch.Catalog changes) {
            written = store(stillOwned(changes.entries()), catalog::write);
        } else {
            written = deadLetters.publish(stillOwned(((Batch.Rejected) batch).entries()));
        }
        return written.thenReturn(batch);
    }

    boolean isStalled() {
        return requests.isStalled();
    }

    /** When Cassandra refuses some row, halving finds it, and the others are stored. */
    private <T> Mono<Void> store(List<Entry<T>> entries, Function<List<Entry<T>>, Mono<Void>> write) {
        return Mono.defer(() -> write.apply(entries))
                .doOnSuccess(done -> metrics.stored(entries))
                .onErrorResume(RetryCause::refusesRows, refusal -> {
                    int half = entries.size() / 2;
                    return half == 0
                            ? deadLetters.publishRefused(entries.get(0), refusal)
                            : store(entries.subList(0, half), write)
                                    .then(store(entries.subList(half, entries.size()), write));
                });
    }

    private Mono<Void> writeUsers(List<Entry<Event>> entries) {
        List<Mutation> profiles = new ArrayList<>();
        List<Mono<Void>> writes = new ArrayList<>();
        for (Entry<Event> entry : entries) {
            if (entry.content() instanceof Erase erase) {
                profiles.add(users.eraseProfile(erase, entry.writeTime()));
                writes.add(requests.writeAlone(users.erasePlays(erase, entry.writeTime())));
            } else {
                profiles.add(users.profile((User) entry.content(), entry.writeTime()));
            }
        }
        writes.add(requests.write(profiles));
        return Mono.when(writes);
    }

    private static <T> List<Entry<T>> stillOwned(List<Entry<T>> entries) {
        List<Entry<T>> owned = new ArrayList<>(entries);
        owned.removeIf(entry -> entry.span().isAbandoned());
        return owned;
    }
}
