package playlog.load.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import playlog.format.CatalogRules;
import playlog.format.json.JsonEventReader;
import playlog.format.json.JsonEventWriter;
import playlog.model.CatalogEvent;
import playlog.model.Event;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.Track;

class DemoDataTest {
    private static final Instant NOW = Instant.parse("2024-03-10T12:00:00Z");

    @Test
    void aLaterStartRepeatsTheSamePlaysAndAddsOnlyNewerOnes() {
        var first = Set.copyOf(plays(NOW));
        var later = plays(NOW.plus(Duration.ofDays(3)));

        assertThat(first)
                .hasSizeBetween(8_000, 20_000)
                .allMatch(play -> !play.timestamp().isAfter(NOW));
        assertThat(later.stream().filter(play -> !first.contains(play)))
                .isNotEmpty()
                .allMatch(play -> play.timestamp().isAfter(NOW));
    }

    @Test
    void aMonthHasPlaysFromItsFirstMoment() {
        assertThat(plays(Instant.parse("2024-04-01T00:00:00Z")).stream().map(Play::bucket))
                .contains(new MonthBucket(DemoData.USER_ID, YearMonth.of(2024, 4)));
    }

    @Test
    void theCatalogIsValidAndContainsEveryTrackPlayed() throws Exception {
        var events = Set.copyOf(DemoData.past(NOW));
        for (Event event : events) {
            if (event instanceof CatalogEvent) {
                assertThat(CatalogRules.event(JsonEventReader.read(JsonEventWriter.toJson(event))))
                        .isEqualTo(event);
            }
        }
        assertThat(plays(NOW))
                .allMatch(play -> events.contains(
                        new Track(play.albumTitle(), play.albumYear(), play.number(), play.title(), play.length())));
    }

    private static List<Play> plays(Instant now) {
        return DemoData.past(now).stream()
                .filter(Play.class::isInstance)
                .map(Play.class::cast)
                .toList();
    }
}
