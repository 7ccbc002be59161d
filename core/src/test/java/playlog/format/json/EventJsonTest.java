package playlog.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import playlog.format.CatalogRules;
import playlog.format.EventRules;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.UserIdType;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;

class EventJsonTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @Property(seed = "5", tries = 500)
    void aWrittenEventReadsBackTheSame(@ForAll("events") Event event) throws Exception {
        assertThat(read(Topic.of(event), JsonEventWriter.toJson(event))).isEqualTo(event);
    }

    @Property(seed = "6", tries = 20_000)
    void damagedBytesGiveAnEventOrANamedRejection(@ForAll("events") Event event, @ForAll Random random)
            throws Exception {
        byte[] json = JsonEventWriter.toJson(event);
        byte[] likely = "{}[]\",:\\ue-+.0179 tZ".getBytes(UTF_8);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            json[random.nextInt(json.length)] =
                    random.nextBoolean() ? likely[random.nextInt(likely.length)] : (byte) random.nextInt();
        }
        requireValueOrRejection(
                Topic.of(event), random.nextInt(10) == 0 ? Arrays.copyOf(json, random.nextInt(json.length)) : json);
    }

    @Property(seed = "7", tries = 2_000)
    void anyBytesGiveAnEventOrANamedRejection(@ForAll byte[] bytes) throws Exception {
        requireValueOrRejection(Topic.PLAYS, bytes);
    }

    @Provide
    Arbitrary<Event> events() {
        var texts = Arbitraries.of("a", "é", "夜", "🎧", "\"", "\\", "\0", "<b>", "x y")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
        var optionalTexts = Arbitraries.oneOf(texts, Arbitraries.just(""));
        var ids = Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new);
        var counts = Arbitraries.integers().greaterOrEqual(0);
        var times = Arbitraries.longs()
                .between(Play.EARLIEST.toEpochMilli(), NOW.toEpochMilli())
                .map(Instant::ofEpochMilli);
        var keyed = Combinators.combine(ids, times, texts, optionalTexts, optionalTexts, counts, counts)
                .as((id, time, title, performer, album, year, number) ->
                        new Play(id, new PlayKey(time, title, performer, album, year, number)));
        var plays = Combinators.combine(keyed, counts.injectNull(0.3), counts.injectNull(0.3))
                .as((play, length, playedMs) -> play.withLength(length).withPlayedMs(playedMs));
        Arbitrary<CatalogEvent> entries = Arbitraries.oneOf(
                texts.map(name -> new Performer(name, "musician", name, 1938, 1988, null)),
                Combinators.combine(
                                texts,
                                counts,
                                texts.list().uniqueElements().ofMinSize(1).ofMaxSize(3),
                                texts.injectNull(0.3))
                        .as(Album::new),
                Combinators.combine(texts, counts, counts, texts, counts.injectNull(0.3))
                        .as(Track::new));
        return Arbitraries.oneOf(
                plays,
                plays.map(Delete::new),
                ids.map(Erase::new),
                Combinators.combine(ids, texts).as(User::new),
                entries,
                entries.map(entry -> new CatalogDelete(entry.key())));
    }

    private static void requireValueOrRejection(Topic topic, byte[] bytes) throws InvalidEventException {
        Event event;
        try {
            event = read(topic, bytes);
        } catch (InvalidEventException rejection) {
            assertThat(rejection).hasMessageMatching("(JSON|[a-z_]+): .+");
            return;
        }
        assertThat(read(topic, JsonEventWriter.toJson(event))).isEqualTo(event);
    }

    private static Event read(Topic topic, byte[] json) throws InvalidEventException {
        RawFields fields = JsonEventReader.read(json);
        return switch (topic) {
            case USERS -> EventRules.user(fields, UserIdType.UUID);
            case CATALOG -> CatalogRules.event(fields);
            default -> EventRules.listening(fields, UserIdType.UUID, NOW);
        };
    }
}
