package playlog.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import playlog.cassandra.KeyspaceSession;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.model.Play;

/** Plays waiting in Kafka, and a fingerprint of the rows they must become. */
final class PreloadedTopic {
    private final Deployment deployment;
    private final long records;
    private final long distinct;
    private final long fingerprint;

    /** Records that the sink can read too. Its mapping has no track id or attributes. */
    PreloadedTopic(Deployment deployment, Iterator<Play> plays, boolean keyed) {
        this(
                deployment,
                Iterators.transform(plays, play -> play.withTrackId(null).withAttributes(null)),
                (topic, play) -> record(topic, play, keyed));
    }

    PreloadedTopic(
            Deployment deployment,
            Iterator<Play> plays,
            BiFunction<String, Play, ProducerRecord<byte[], byte[]>> toRecord) {
        this.deployment = deployment;
        long before = published(deployment);
        var hashes = LongStream.builder();
        try (var producer = deployment
                .kafka()
                .producer(Map.of("batch.size", 128 * 1024, "linger.ms", 20, "compression.type", "lz4"))) {
            String topic = deployment.playsTopic();
            plays.forEachRemaining(play -> {
                var _ = producer.send(toRecord.apply(topic, play));
                hashes.add(hash(play));
            });
        }
        long[] all = hashes.build().toArray();
        assertThat(published(deployment) - before).as("records in Kafka").isEqualTo(all.length);
        var summary = LongStream.of(all).sorted().distinct().summaryStatistics();
        records = all.length;
        distinct = summary.getCount();
        fingerprint = summary.getSum();
    }

    /** The sink can neither work out the month nor fill in an absent key column, so the record spells them out. */
    static ProducerRecord<byte[], byte[]> record(String topic, Play play, boolean keyed) {
        String json = JsonNodeFactory.instance
                .objectNode()
                .put("user_id", play.userId().toString())
                .put("month", play.bucket().month().atDay(1).toString())
                .put("timestamp", play.timestamp().toString())
                .put("title", play.title())
                .put("performer", play.performer())
                .put("album_title", play.albumTitle())
                .put("album_year", play.albumYear())
                .put("number", play.number())
                .put("length", play.length())
                .put("played_ms", play.playedMs())
                .toString();
        return new ProducerRecord<>(
                topic, keyed ? play.userId().toString().getBytes(UTF_8) : null, json.getBytes(UTF_8));
    }

    Deployment deployment() {
        return deployment;
    }

    long records() {
        return records;
    }

    /** Reads every row back. */
    void requireStored() {
        var stored = new LongSummaryStatistics();
        KeyspaceSession database = deployment.database();
        database.session()
                .execute(database.qualify("SELECT * FROM $keyspace.tracks_by_user"))
                .forEach(row -> stored.accept(hash(StoredRows.play(row))));
        assertThat(stored.getCount()).as("rows").isEqualTo(distinct);
        assertThat(stored.getSum()).as("fingerprint of every field").isEqualTo(fingerprint);
    }

    private static long published(Deployment deployment) {
        return deployment.playsEnds().values().stream().mapToLong(end -> end).sum();
    }

    private static long hash(Play play) {
        long identity = play.userId().getLeastSignificantBits() * 31
                + play.userId().getMostSignificantBits()
                + play.timestamp().toEpochMilli();
        return new SplittableRandom(new SplittableRandom(identity).nextLong() + play.hashCode()).nextLong();
    }
}
