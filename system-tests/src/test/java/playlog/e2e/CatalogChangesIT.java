package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static playlog.fixture.ApiClient.escape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import playlog.cassandra.DirectRequests;
import playlog.cassandra.WriteTimes;
import playlog.cassandra.catalog.CatalogRemovals;
import playlog.cassandra.catalog.CatalogVersion;
import playlog.fixture.ApiClient;
import playlog.fixture.Deployment;
import playlog.kafka.EventProducer;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.CatalogKey;
import playlog.model.CatalogName;
import playlog.model.Performer;
import playlog.model.Track;

/** Replaces and deletes of catalog entries. Records bring their write times along, as retried dead letters do, to arrive out of order. */
class CatalogChangesIT {
    /** Each has texts of its own, so that one wait for the ingester serves many small catalogs. */
    private static final int CATALOGS = 8;

    private static final int ROUNDS = 4;
    private static final int EVENTS_PER_ROUND = 12;

    private final Deployment playlog = Deployment.shared();
    private final ApiClient api = new ApiClient(playlog.api());
    private final long past = WriteTimes.of(Instant.now().minusSeconds(60));
    private final Random random = new Random(17);

    @Test
    void queriesAndSearchFollowTheNewestEventsWhateverTheOrderAndRepeats() {
        List<String> prefixes =
                IntStream.range(0, CATALOGS).mapToObj(n -> "Model" + n + " ").toList();
        List<CatalogVersion> published = new ArrayList<>();
        Map<CatalogKey, CatalogVersion> newest = new HashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            List<CatalogVersion> batch = new ArrayList<>();
            for (String prefix : prefixes) {
                for (int n = 0; n < EVENTS_PER_ROUND; n++) {
                    batch.add(new CatalogVersion(event(prefix), past + random.nextInt(50_000_000)));
                }
            }
            published.stream().filter(_ -> random.nextInt(4) == 0).forEach(batch::add);
            published.addAll(batch);
            batch.forEach(version -> newest.merge(
                    version.entry().key(),
                    version,
                    BinaryOperator.maxBy(Comparator.comparingLong(CatalogVersion::writeTime))));

            store(batch);

            List<CatalogEvent> entries =
                    newest.values().stream().map(CatalogVersion::entry).toList();
            assertThat(search("model"))
                    .containsExactlyInAnyOrderElementsOf(entries.stream()
                            .flatMap(entry -> CatalogName.of(entry).stream())
                            .collect(toSet()));
        }
        List<CatalogEvent> entries =
                newest.values().stream().map(CatalogVersion::entry).toList();
        prefixes.forEach(prefix -> texts(prefix).forEach(text -> assertQueries(text, entries)));
    }

    @Test
    void aDeleteOutlastsItsTombstonesUntilALaterEvent() {
        Album album = new Album("Purged", 1999, "Purged band", "Purged genre");
        List<CatalogEvent> entries = List.of(
                album,
                new Track("Purged", 1999, 1, "Purged track", null),
                new Performer("Purged one", null, null, null, null, null));
        // This is all that remains of a delete once compaction has run.
        new CatalogRemovals(new DirectRequests(playlog.database()))
                .record(Maps.toMap(entries.stream().map(CatalogEvent::key).toList(), _ -> past), CatalogRemovals::hash)
                .block();

        store(entries.stream().map(entry -> new CatalogVersion(entry, past - 1)).toList());

        assertThat(search("purged")).isEmpty();
        List.of("Purged", "Purged band", "Purged genre", "Purged track", "Purged one")
                .forEach(text -> assertQueries(text, List.of()));

        playlog.store(entries);

        assertThat(search("purged")).hasSize(5);
    }

    private CatalogEvent event(String prefix) {
        List<String> texts = new ArrayList<>(texts(prefix));
        Collections.shuffle(texts, random);
        String text = texts(prefix).get(random.nextInt(2));
        CatalogEvent entry = switch (random.nextInt(5)) {
            case 0 -> new Performer(texts.getFirst(), null, null, null, null, null);
            case 1, 2 ->
                new Album(
                        text,
                        1 + random.nextInt(2),
                        texts.subList(0, 1 + random.nextInt(2)),
                        random.nextBoolean() ? texts.getLast() : null);
            default -> new Track(text, 1, 1 + random.nextInt(2), texts.getFirst(), null);
        };
        return random.nextInt(5) < 2 ? new CatalogDelete(entry.key()) : entry;
    }

    private static List<String> texts(String prefix) {
        return List.of(prefix + "A", prefix + "B & C", prefix + "D");
    }

    private void store(List<CatalogVersion> versions) {
        playlog.broker()
                .send(versions.stream()
                        .map(version -> {
                            var record = EventProducer.record(playlog.topic(Topic.CATALOG), version.entry());
                            record.headers()
                                    .add(
                                            "playlog.write-time",
                                            Long.toString(version.writeTime()).getBytes(UTF_8));
                            return record;
                        })
                        .toList());
        playlog.awaitIngested();
    }

    private List<CatalogName> search(String query) {
        return api.all("/v1/search?q=" + query, "results", 50).stream()
                .map(result -> new CatalogName(
                        CatalogName.Type.withKey(result.get("type").asText()),
                        result.get("name").asText()))
                .toList();
    }

    /** Q1 to Q7 by this text. */
    private void assertQueries(String text, List<CatalogEvent> entries) {
        List<Album> albums = Lists.newArrayList(Iterables.filter(entries, Album.class));
        List<Track> tracks = Lists.newArrayList(Iterables.filter(entries, Track.class));
        api.get(
                entries.contains(new Performer(text, null, null, null, null, null)) ? 200 : 404,
                "/v1/performers?name=" + escape(text));
        assertListed(
                "albums",
                "performer=" + escape(text),
                albums.stream()
                        .filter(album -> album.performers().contains(text))
                        .map(CatalogChangesIT::item));
        assertListed(
                "albums",
                "title=" + escape(text),
                albums.stream().filter(album -> album.title().equals(text)).map(CatalogChangesIT::item));
        assertListed(
                "albums",
                "genre=" + escape(text),
                albums.stream().filter(album -> text.equals(album.genre())).map(CatalogChangesIT::item));
        assertListed(
                "tracks",
                "title=" + escape(text),
                tracks.stream()
                        .filter(track -> track.title().equals(text))
                        .map(track -> item(track, albums).without("genre")));
        assertListed(
                "tracks",
                "album_year=1&album_title=" + escape(text),
                tracks.stream().filter(track -> track.albumTitle().equals(text)).map(track -> item(track, albums)));
    }

    private void assertListed(String kind, String query, Stream<JsonNode> expected) {
        assertThat(api.all("/v1/" + kind + "?" + query, kind, 50))
                .as(query)
                .containsExactlyInAnyOrderElementsOf(expected.toList());
    }

    private static ObjectNode item(Album album) {
        return describe(
                album,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("title", album.title())
                        .put("year", album.year()));
    }

    private static ObjectNode item(Track track, List<Album> albums) {
        ObjectNode item = JsonNodeFactory.instance
                .objectNode()
                .put("album_title", track.albumTitle())
                .put("album_year", track.albumYear())
                .put("number", track.number())
                .put("title", track.title());
        albums.stream()
                .filter(album -> album.key().equals(track.key().album()))
                .forEach(album -> describe(album, item));
        return item;
    }

    private static ObjectNode describe(Album album, ObjectNode item) {
        if (album.genre() != null) {
            item.put("genre", album.genre());
        }
        if (album.performers().size() > 1) {
            album.performers().forEach(item.putArray("performers")::add);
        }
        return item.put("performer", album.performer());
    }
}
