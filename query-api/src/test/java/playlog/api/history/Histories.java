package playlog.api.history;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import playlog.api.http.QueryParameters;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Generated histories whose plays crowd around the edges of days, months and changes of the clocks. */
final class Histories {
    /** With half-hour daylight saving, an offset of 5:45, a skipped midnight, and both sides of the date line. */
    static final List<String> ZONES = List.of(
            "UTC",
            "Australia/Lord_Howe",
            "Asia/Kathmandu",
            "America/Los_Angeles",
            "America/Havana",
            "Pacific/Kiritimati",
            "Pacific/Pago_Pago");

    private Histories() {}

    static Arbitrary<ZoneId> zones() {
        return Arbitraries.of(ZONES).map(ZoneId::of);
    }

    static Arbitrary<List<Play>> histories() {
        var optional = Arbitraries.of("", "a", "b");
        var keys = Combinators.combine(
                        instants(),
                        Arbitraries.of("a", "b", "c", PlayKey.titleOf("a")),
                        optional,
                        optional,
                        Arbitraries.of(0, 1999))
                .as((time, title, performer, album, year) -> new PlayKey(time, title, performer, album, year, 0));
        return Combinators.combine(
                        keys,
                        Arbitraries.of(0, 29, 30, 200).injectNull(0.3),
                        Arbitraries.of(0, 29_999, 30_000).injectNull(0.5),
                        Arbitraries.of("a", "b").injectNull(0.5))
                .as((key, length, playedMs, id) -> new Play(InMemoryTables.USER, key)
                        .withLength(length)
                        .withPlayedMs(playedMs)
                        .withTrackId(PlayKey.isTrackId(key.title()) ? "a" : id))
                .list()
                .ofMinSize(20)
                .ofMaxSize(150);
    }

    /** Names and values of filters, as in a query. */
    static Arbitrary<Map<String, String>> filters() {
        return Arbitraries.maps(
                        Arbitraries.of("performer", "album_title", "title", "track_id"), Arbitraries.of("a", "b"))
                .ofMaxSize(2);
    }

    static boolean matches(Play play, Map<String, String> filters) {
        return Map.of(
                        "performer", play.performer(),
                        "album_title", play.albumTitle(),
                        "title", play.title(),
                        "track_id", String.valueOf(play.trackId()))
                .entrySet()
                .containsAll(filters.entrySet());
    }

    static QueryParameters query(String start, Map<String, String> filters) {
        String text =
                start + filters.entrySet().stream().map(filter -> "&" + filter).collect(joining());
        return new QueryParameters(
                text,
                UserHandlers.ROUTES.stream()
                        .flatMap(route -> route.parameters().stream())
                        .toList());
    }

    private static Arbitrary<Instant> instants() {
        var monthStarts = Combinators.combine(zones(), Arbitraries.integers().between(0, 6))
                .as((zone, months) -> YearMonth.of(2023, 10)
                        .plusMonths(months)
                        .atDay(1)
                        .atStartOfDay(zone)
                        .toInstant());
        var clockChanges = Combinators.combine(zones(), Arbitraries.of("2023-09-01T00:00:00Z", "2024-01-01T00:00:00Z"))
                .as((zone, since) -> Optional.ofNullable(zone.getRules().nextTransition(Instant.parse(since)))
                        .map(ZoneOffsetTransition::getInstant)
                        .orElse(Instant.parse("2009-05-05T00:00:00Z")));
        return Combinators.combine(
                        Arbitraries.oneOf(monthStarts, clockChanges),
                        Arbitraries.of(-1_800_000, -1, 0, 1, 1_800_000, 80_000_000))
                .as((edge, millis) -> edge.plusMillis(millis));
    }
}
