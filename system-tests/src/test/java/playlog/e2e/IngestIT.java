package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;
import playlog.fixture.KafkaFixture;
import playlog.fixture.StoredRows;
import playlog.format.json.JsonEventWriter;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;

class IngestIT {
    private static final Instant NOON = Instant.parse("2024-03-10T12:00:00Z");

    private final Deployment deployment = Deployment.shared();
    private final UUID user = UUID.randomUUID();

    @Test
    void storesEveryFieldAndARepeatedPlayOnce() {
        var full = new Play(user, new PlayKey(NOON, "夜に駆ける 🎧", "Björk", "Début", 1993, 3))
                .withLength(413)
                .withPlayedMs(0);
        var bare = new Play(user, new PlayKey(Instant.parse("2000-01-01T00:00:00Z"), "X", "", "", 0, 0));

        deployment.store(full, bare, full, new User(user, "Joe"));

        assertThat(StoredRows.plays(deployment, user)).containsExactly(full, bare);
        assertThat(StoredRows.names(deployment, user)).containsExactly("Joe");
    }

    @Test
    void theLaterOfTwoChangesInOneProducerBatchWins() {
        var first = new Play(user, new PlayKey(NOON, "X", "", "", 0, 0))
                .withLength(300)
                .withPlayedMs(9_000);
        var corrected = new Play(user, new PlayKey(NOON, "X", "", "", 0, 0))
                .withLength(200)
                .withPlayedMs(1_000);

        sendAsOneBatch(0, first, corrected);
        sendAsOneBatch(0, new User(user, "Zoe"), new User(user, "Ann"));
        deployment.awaitIngested();

        assertThat(StoredRows.plays(deployment, user)).containsExactly(corrected);
        assertThat(StoredRows.names(deployment, user)).containsExactly("Ann");
    }

    @Test
    void aDeleteRemovesOnlyThePlayPublishedBeforeIt() {
        sendAsOneBatch(1, play(1), play(2), play(3), new Delete(play(1)), new Delete(play(2)), play(2));
        deployment.awaitIngested();

        assertThat(StoredRows.plays(deployment, user)).containsExactly(play(3), play(2));
    }

    @Test
    void anEraseKeepsOnlyWhatFollowsItInTheSameBatch() {
        deployment.store(new User(user, "Joe"), new Play(user, new PlayKey(Play.EARLIEST, "Old", "", "", 0, 0)));

        sendAsOneBatch(2, play(1), play(2), new Erase(user), play(2), play(3));
        deployment.awaitIngested();

        assertThat(StoredRows.plays(deployment, user)).containsExactly(play(3), play(2));
        assertThat(StoredRows.names(deployment, user)).isEmpty();
    }

    @Test
    void anEraseOnAnotherPartitionCoversAHugeBatchJustBeforeIt() {
        long appended =
                sendAsOneBatch(3, IntStream.range(0, 4_000).mapToObj(this::play).toArray(Event[]::new));
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> System.currentTimeMillis() > appended);

        sendAsOneBatch(4, new Erase(user));
        deployment.awaitIngested();

        assertThat(StoredRows.plays(deployment, user)).isEmpty();
    }

    @Test
    void aBadRecordBecomesADeadLetterAndHoldsUpNothing() {
        byte[] key = user.toString().getBytes(UTF_8);
        byte[] bad = "{\"user_id\":\"joe\"}".getBytes(UTF_8);
        String topic = deployment.topic(Topic.PLAYS);

        var sent = deployment
                .broker()
                .send(List.of(
                        new ProducerRecord<>(topic, 5, key, bad),
                        new ProducerRecord<>(topic, 5, key, JsonEventWriter.toJson(play(1)))));
        deployment.awaitIngested();

        assertThat(StoredRows.plays(deployment, user)).containsExactly(play(1));
        assertThat(deployment.broker().deadLetters())
                .filteredOn(letter -> Arrays.equals(letter.key(), key))
                .singleElement()
                .satisfies(letter -> {
                    assertThat(letter.value()).isEqualTo(bad);
                    assertThat(KafkaFixture.header(letter, "playlog.reason"))
                            .startsWith("user_id: must be a UUID in its 36-character form");
                    assertThat(KafkaFixture.header(letter, "playlog.source"))
                            .isEqualTo(topic + "/5/" + sent.get(0).offset());
                });
    }

    @Test
    void aChangedCatalogEntryLeavesNoStaleRow() {
        String name = user.toString();
        deployment.store(
                new Album(name, 1999, name + " A", name + " Rock"), new Track(name, 1999, 1, name + " one", 60));

        deployment.store(
                new Album(name, 1999, name + " B", name + " Jazz"),
                new Album(name, 1999, name + " C", null),
                new Track(name, 1999, 1, name + " two", 61),
                new Track(name, 1999, 1, name + " three", null));

        assertThat(deployment.cql(
                        "SELECT performer FROM $keyspace.albums_by_performer WHERE performer IN ?",
                        List.of(name + " A", name + " B", name + " C")))
                .extracting(row -> row.getString(0))
                .containsExactly(name + " C");
        assertThat(deployment.cql(
                        "SELECT * FROM $keyspace.albums_by_genre WHERE genre IN ?",
                        List.of(name + " Rock", name + " Jazz")))
                .isEmpty();
        assertThat(deployment.cql(
                        "SELECT title FROM $keyspace.tracks_by_title WHERE title IN ?",
                        List.of(name + " one", name + " two", name + " three")))
                .extracting(row -> row.getString(0))
                .containsExactly(name + " three");
        assertThat(deployment.cql(
                        "SELECT title, length, genre FROM $keyspace.tracks_by_album WHERE album_title = ? AND album_year = 1999",
                        name))
                .extracting(row -> Arrays.asList(row.getObject(0), row.getObject(1), row.getObject(2)))
                .containsExactly(Arrays.asList(name + " three", null, null));
    }

    private Play play(int second) {
        return new Play(user, new PlayKey(NOON.plusSeconds(second), "X", "", "", 0, 0));
    }

    /** Returns the append time of the last event. */
    private long sendAsOneBatch(int partition, Event... events) {
        String topic = deployment.topic(Topic.of(events[0]));
        return deployment
                .broker()
                .send(Stream.of(events)
                        .map(event -> new ProducerRecord<byte[], byte[]>(
                                topic, partition, null, JsonEventWriter.toJson(event)))
                        .toList())
                .get(events.length - 1)
                .timestamp();
    }
}
