package playlog.importer.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import playlog.importer.ImportFixture;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;

class DeduplicatorTest {
    private static final long MAX_BYTES = 1 << 26;

    @Property(seed = "1", tries = 300)
    void droppingDuplicatesNeverChangesWhatIsStored(@ForAll("events") List<Event> events) {
        var deduplicator = new Deduplicator(MAX_BYTES);
        Map<Object, Event> stored = new HashMap<>();

        for (Event event : events) {
            Map<Object, Event> before = Map.copyOf(stored);
            apply(event, stored);
            if (deduplicator.isDuplicate(event)) {
                assertThat(stored).isEqualTo(before);
            } else if (stored.equals(before)) {
                // Only a removal is sent without need: it may concern what an earlier run stored.
                assertThat(event).isInstanceOfAny(Delete.class, Erase.class);
            }
        }
    }

    @Example
    void playsThatDifferInAnyKeyPartAreDistinct() {
        var deduplicator = new Deduplicator(MAX_BYTES);
        UUID user = new UUID(0, 0);
        Instant time = Play.EARLIEST;

        assertThat(List.of(
                        new Play(user, new PlayKey(time, "ab", "c", "d", 1, 1)),
                        new Play(new UUID(0, 1), new PlayKey(time, "ab", "c", "d", 1, 1)),
                        new Play(user, new PlayKey(time.plusMillis(1), "ab", "c", "d", 1, 1)),
                        new Play(user, new PlayKey(time, "a", "bc", "d", 1, 1)),
                        new Play(user, new PlayKey(time, "ab", "c", "", 1, 1)),
                        new Play(user, new PlayKey(time, "ab", "c", "d", 2, 1)),
                        new Play(user, new PlayKey(time, "ab", "c", "d", 1, 2))))
                .noneMatch(deduplicator::isDuplicate)
                .allMatch(deduplicator::isDuplicate);
    }

    @Example
    void growingTheTableKeepsEveryEntry() {
        var deduplicator = new Deduplicator(MAX_BYTES);

        assertThat(many().filter(deduplicator::isDuplicate)).isEmpty();
        assertThat(many().allMatch(deduplicator::isDuplicate)).isTrue();
        assertThat(deduplicator.hasEvicted()).isFalse();
    }

    @Example
    void runningOutOfMemoryDropsNoPlay() {
        var deduplicator = new Deduplicator(0);

        assertThat(many().filter(deduplicator::isDuplicate)).isEmpty();
        assertThat(deduplicator.hasEvicted()).isTrue();
    }

    @Provide
    Arbitrary<List<Event>> events() {
        List<Event> kinds = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            UUID user = new UUID(0, i);
            kinds.add(new Erase(user));
            for (Integer version : Arrays.asList(null, 0)) {
                Play play = new Play(user, new PlayKey(Play.EARLIEST, "Ebb", "", "", 0, 0)).withPlayedMs(version);
                kinds.addAll(List.of(
                        play,
                        new Play(user, new PlayKey(Play.EARLIEST, "Ebb", "", "", 0, 0)).withLength(version),
                        new Delete(play),
                        new User(user, "name " + version),
                        new Performer("Ada" + i, null, "country " + version, null, null, null),
                        new Album("Tide", i, "performer " + version, null),
                        new Track("Tide", 1, i, "Ebb", version)));
            }
        }
        return Arbitraries.of(kinds).list().ofMaxSize(60);
    }

    private static Stream<Play> many() {
        return IntStream.range(0, 30_000)
                .mapToObj(i ->
                        new Play(ImportFixture.USER, new PlayKey(Play.EARLIEST.plusMillis(i), "Ebb", "", "", 0, 0)));
    }

    private static Play identity(Play play) {
        return new Play(
                play.userId(),
                new PlayKey(
                        play.timestamp(),
                        play.title(),
                        play.performer(),
                        play.albumTitle(),
                        play.albumYear(),
                        play.number()));
    }

    private static void apply(Event event, Map<Object, Event> stored) {
        if (event instanceof Play play) {
            stored.put(identity(play), play);
        } else if (event instanceof Delete delete) {
            stored.remove(identity(delete.play()));
        } else if (event instanceof Erase erase) {
            stored.remove(erase.userId());
            stored.keySet()
                    .removeIf(key -> key instanceof Play play && play.userId().equals(erase.userId()));
        } else if (event instanceof User user) {
            stored.put(user.id(), user);
        } else if (event instanceof Performer performer) {
            stored.put(performer.name(), performer);
        } else if (event instanceof Album album) {
            stored.put(List.of(album.title(), album.year()), album);
        } else if (event instanceof Track track) {
            stored.put(List.of(track.albumTitle(), track.albumYear(), track.number()), track);
        }
    }
}
