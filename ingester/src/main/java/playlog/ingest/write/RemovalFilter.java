package playlog.ingest.write;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import playlog.cassandra.WriteTimes;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.removals.Removal;
import playlog.cassandra.removals.RemovalReads;
import playlog.ingest.decode.PendingRecord;
import playlog.model.Erase;
import playlog.model.MonthBucket;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Leaves out the old records that were removed, since Cassandra may have purged the tombstones that hid them. For the write thread. */
public final class RemovalFilter {
    /** Whatever removed a younger record still has its tombstones, so live traffic is not looked up. */
    public static final Duration LIVE = Duration.ofHours(1);

    private static final int READS_AT_ONCE = 16;

    private final RemovalReads statements;
    private final RetryingSession requests;
    private final RemovalIndex index;
    private final Duration checkedAge;

    /** Records are looked up once their write time is as old as the given age, which may be negative. */
    RemovalFilter(RetryingSession requests, Duration checkedAge) {
        this.requests = requests;
        this.checkedAge = checkedAge;
        statements = new RemovalReads(requests.database());
        index = new RemovalIndex(() -> read(statements.all()), System::nanoTime);
    }

    Mono<List<PendingRecord<EncodedPlay>>> plays(List<PendingRecord<EncodedPlay>> records) {
        List<PendingRecord<EncodedPlay>> old = old(records);
        if (old.isEmpty()) {
            return Mono.just(records);
        }
        Multimap<UUID, PendingRecord<EncodedPlay>> byUser =
                MultimapBuilder.hashKeys().arrayListValues().build();
        Multimap<MonthBucket, PendingRecord<EncodedPlay>> byMonth =
                MultimapBuilder.hashKeys().arrayListValues().build();
        for (PendingRecord<EncodedPlay> record : old) {
            EncodedPlay play = record.content();
            UUID user = play.userId();
            if (index.mayHaveBulkRemoval(user)) {
                byUser.put(user, record);
            }
            if (!play.isDeletion() && index.mayHaveDelete(user, play.timestamp())) {
                byMonth.put(play.bucket(), record);
            }
        }
        List<Lookup<EncodedPlay>> lookups = new ArrayList<>();
        byUser.asMap().forEach((user, plays) -> lookups.add(new Lookup<>(bulk(user), plays)));
        byMonth.asMap()
                .forEach((month, plays) -> lookups.add(new Lookup<>(deletesAmong(month.userId(), plays), plays)));
        return without(records, lookups, (removal, record) -> removal.covers(record.content()));
    }

    /** For records other than plays, which only an erase removes.  Erases themselves are kept. */
    <T> Mono<List<PendingRecord<T>>> unerased(List<PendingRecord<T>> records, Function<T, UUID> user) {
        List<Lookup<T>> lookups = old(records).stream()
                .filter(record ->
                        !(record.content() instanceof Erase) && index.mayHaveBulkRemoval(user.apply(record.content())))
                .map(record -> new Lookup<>(bulk(user.apply(record.content())), List.of(record)))
                .toList();
        return without(records, lookups, (removal, record) -> removal.erases(record.writeTime()));
    }

    /** A read, and the records that its removals may cover. */
    private record Lookup<T>(Flux<Removal> removals, Collection<PendingRecord<T>> records) {}

    private <T> List<PendingRecord<T>> old(List<PendingRecord<T>> records) {
        long newest = WriteTimes.of(Instant.now().minus(checkedAge));
        List<PendingRecord<T>> old = new ArrayList<>();
        for (PendingRecord<T> record : records) {
            if (record.writeTime() <= newest) {
                old.add(record);
            }
        }
        if (!old.isEmpty()) {
            index.refresh();
        }
        return old;
    }

    private Flux<Removal> bulk(UUID user) {
        return index.bulkRemovals(user, Flux.defer(() -> read(statements.bulk(user))));
    }

    private Flux<Removal> deletesAmong(UUID user, Collection<PendingRecord<EncodedPlay>> plays) {
        List<Instant> times =
                plays.stream().map(record -> record.content().timestamp()).toList();
        return read(statements.ofPlays(user, Collections.min(times), Collections.max(times)));
    }

    private <T> Mono<List<PendingRecord<T>>> without(
            List<PendingRecord<T>> records, List<Lookup<T>> lookups, BiPredicate<Removal, PendingRecord<T>> covers) {
        if (lookups.isEmpty()) {
            return Mono.just(records);
        }
        Set<PendingRecord<T>> removed = Collections.newSetFromMap(new IdentityHashMap<>());
        return Flux.fromIterable(lookups)
                .flatMap(
                        lookup -> lookup.removals()
                                .doOnNext(removal -> lookup.records().stream()
                                        .filter(record -> covers.test(removal, record))
                                        .forEach(removed::add))
                                .then(),
                        READS_AT_ONCE)
                .then(Mono.fromSupplier(() -> records.stream()
                        .filter(record -> !removed.contains(record))
                        .toList()));
    }

    private Flux<Removal> read(BoundStatement statement) {
        return requests.read(statement).map(RemovalReads::removal);
    }
}
