package playlog.cassandra.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import playlog.cassandra.Mutation;
import playlog.cassandra.Requests;
import playlog.model.CatalogKey;
import playlog.model.CatalogName;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * When each catalog entry and each name was last removed. Unlike a tombstone, this can be read and is never purged. One more
 * row holds the latest of all these times, so that newer records, which live ones are, cost one read a batch.
 */
public final class CatalogRemovals {
    private static final ByteBuffer LATEST = hash("latest");
    private static final int READS_AT_ONCE = 32;

    private final Requests requests;
    private final PreparedStatement select;
    private final PreparedStatement insert;

    public CatalogRemovals(Requests requests) {
        this.requests = requests;
        select = requests.database().prepare("SELECT write_time FROM $keyspace.catalog_removals WHERE hash = ?");
        insert = requests.database()
                .prepare("INSERT INTO $keyspace.catalog_removals (hash, write_time) VALUES (?, ?) USING TIMESTAMP ?");
    }

    public static ByteBuffer hash(CatalogKey key) {
        // Each kind of key has its own number of parts, and only the first is text.
        return hash("entry " + key.parts().size()
                + key.parts().stream().map(part -> " " + part).collect(joining()));
    }

    public static ByteBuffer hash(CatalogName name) {
        return hash(name.type().key() + " " + name.name());
    }

    /** Of the things with their write times, those that were removed then or later, with the time of that. */
    public <T> Mono<Map<T, Long>> since(Map<T, Long> writeTimes, Function<T, ByteBuffer> hash) {
        return (writeTimes.isEmpty() ? Flux.<Long>empty() : removedAt(LATEST))
                .flatMapIterable(latest ->
                        Maps.filterValues(writeTimes, time -> time <= latest).entrySet())
                .flatMap(
                        thing -> removedAt(hash.apply(thing.getKey()))
                                .filter(time -> time >= thing.getValue())
                                .map(time -> Map.entry(thing.getKey(), time)),
                        READS_AT_ONCE)
                .collectMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** Must complete before the rows are deleted. Of two removals of one thing, the later stands. */
    public <T> Mono<Void> record(Map<T, Long> writeTimes, Function<T, ByteBuffer> hash) {
        if (writeTimes.isEmpty()) {
            return Mono.empty();
        }
        List<Mutation> rows = new ArrayList<>();
        rows.add(row(LATEST, Collections.max(writeTimes.values())));
        writeTimes.forEach((thing, time) -> rows.add(row(hash.apply(thing), time)));
        return requests.write(rows);
    }

    private Flux<Long> removedAt(ByteBuffer hash) {
        return requests.read(select.bind(hash)).map(row -> row.getLong(0));
    }

    private Mutation row(ByteBuffer hash, long writeTime) {
        return Mutation.of(insert.bind(hash, writeTime, writeTime));
    }

    private static ByteBuffer hash(String text) {
        return ByteBuffer.wrap(Hashing.sha256().hashString(text, UTF_8).asBytes());
    }
}
