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
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Finishes a batch: each of its entries ends up in Cassandra or in the dead-letter topic. */
final class Writer {
    /** An erase is hundreds of mutations, so a few at once fill the limit on requests. */
    private static final int ERASES_AT_ONCE = 4;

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
            IndexedMonths indexed,
            Requests requests,
            DeadLetters deadLetters,
            IngestMetrics metrics) {
        this.requests = requests;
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
        List<Entry<Erase>> erases = new ArrayList<>();
        for (Entry<Event> entry : entries) {
            if (entry.content() instanceof Erase erase) {
                erases.add(entry.with(erase));
            } else {
                profiles.add(users.profile((User) entry.content(), entry.writeTime()));
            }
        }
        return Mono.when(
                requests.write(profiles),
                Flux.fromIterable(erases)
                        .flatMap(
                                erase -> requests.write(users.erase(erase.content(), erase.writeTime())),
                                ERASES_AT_ONCE));
    }

    private static <T> List<Entry<T>> stillOwned(List<Entry<T>> entries) {
        List<Entry<T>> owned = new ArrayList<>(entries);
        owned.removeIf(entry -> entry.span().isAbandoned());
        return owned;
    }
}
