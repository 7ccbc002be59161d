package playlog.ingest.write;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.Mutation;
import playlog.cassandra.catalog.CatalogLookups;
import playlog.cassandra.catalog.CatalogWrites;
import playlog.cassandra.plays.PlayWrites;
import playlog.cassandra.plays.Retention;
import playlog.cassandra.users.UserWrites;
import playlog.ingest.IngestMetrics;
import playlog.ingest.deadletter.DeadLetterPublisher;
import playlog.ingest.decode.DecodedRecords;
import playlog.ingest.decode.PendingRecord;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.User;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Finishes a batch: each of its entries ends up in Cassandra or in the dead-letter topic. */
public final class Writer {
    /** An erase is hundreds of mutations, so a few at once fill the limit on requests. */
    private static final int ERASES_AT_ONCE = 4;

    private final RetryingSession requests;
    private final PlayWriter plays;
    private final UserWrites users;
    private final CatalogWriter catalog;
    private final DeadLetterPublisher deadLetters;
    private final IngestMetrics metrics;

    /** Prepares every statement, blocking. */
    public Writer(
            KeyspaceSession database,
            Retention retention,
            MonthIndexCache indexed,
            RetryingSession requests,
            DeadLetterPublisher deadLetters,
            IngestMetrics metrics) {
        this.requests = requests;
        plays = new PlayWriter(new PlayWrites(database, retention), indexed, requests);
        users = new UserWrites(database);
        catalog = new CatalogWriter(new CatalogLookups(database), new CatalogWrites(database), requests);
        this.deadLetters = deadLetters;
        this.metrics = metrics;
    }

    public Mono<DecodedRecords> write(DecodedRecords batch) {
        Mono<Void> written;
        if (batch instanceof DecodedRecords.Plays rows) {
            written = store(stillOwned(rows.entries()), plays::write);
        } else if (batch instanceof DecodedRecords.Users changes) {
            written = store(stillOwned(changes.entries()), this::writeUsers);
        } else if (batch instanceof DecodedRecords.Catalog changes) {
            written = store(stillOwned(changes.entries()), catalog::write);
        } else {
            written = deadLetters.publish(stillOwned(((DecodedRecords.Rejected) batch).entries()));
        }
        return written.thenReturn(batch);
    }

    /** When Cassandra refuses some row, halving finds it, and the others are stored. */
    private <T> Mono<Void> store(List<PendingRecord<T>> entries, Function<List<PendingRecord<T>>, Mono<Void>> write) {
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

    private Mono<Void> writeUsers(List<PendingRecord<Event>> entries) {
        List<Mutation> profiles = new ArrayList<>();
        List<PendingRecord<Erase>> erases = new ArrayList<>();
        for (PendingRecord<Event> entry : entries) {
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

    private static <T> List<PendingRecord<T>> stillOwned(List<PendingRecord<T>> entries) {
        List<PendingRecord<T>> owned = new ArrayList<>(entries);
        owned.removeIf(entry -> entry.span().isAbandoned());
        return owned;
    }
}
