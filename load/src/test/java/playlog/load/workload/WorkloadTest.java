package playlog.load.workload;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import playlog.cli.UsageException;
import playlog.format.EventRules;
import playlog.format.UserIdType;
import playlog.format.json.JsonEventReader;
import playlog.format.json.JsonEventWriter;
import playlog.model.Album;
import playlog.model.Play;
import playlog.model.Track;

class WorkloadTest {
    private static final TrackSampler SAMPLER = TrackSampler.synthetic();
    private static final Instant END = Instant.parse("2024-03-01T00:20:00Z");

    @Property(tries = 40, seed = "1")
    void theExpectedHistoriesMatchTheEventsSent(
            @ForAll TrafficProfile profile,
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 70) int users,
            @ForAll @IntRange(min = 1, max = 3000) int events) {
        var workload = new Workload(profile, SAMPLER, seed, users, events, END);
        var sent = list(workload.iterator());
        var byUser = sent.stream().distinct().collect(groupingBy(Play::userId));

        assertThat(sent).hasSize(events);
        assertThat(byUser).hasSize(Math.min(users, events));
        for (int user = 0; user < workload.users(); user++) {
            var history = list(workload.history(user));
            assertThat(history.stream().map(Play::timestamp))
                    .doesNotHaveDuplicates()
                    .allMatch(END::isAfter);
            assertThat(history)
                    .isEqualTo(byUser.get(workload.userId(user)).stream()
                            .sorted(Comparator.comparing(Play::timestamp).reversed())
                            .toList());
        }
    }

    @Test
    void theSameSettingsGiveTheSamePlays() {
        assertThat(list(Workloads.live(7, 20, 500, END))).isEqualTo(list(Workloads.live(7, 20, 500, END)));
    }

    @Test
    void runsThatDifferInAnySettingShareNoUser() {
        var otherTracks = new TrackSampler(SyntheticCatalog.of(3));
        assertThat(Stream.of(
                                new Workload(TrafficProfile.LIVE, SAMPLER, 1, 5, 100, END),
                                new Workload(TrafficProfile.BACKFILL, SAMPLER, 1, 5, 100, END),
                                new Workload(TrafficProfile.LIVE, otherTracks, 1, 5, 100, END),
                                new Workload(TrafficProfile.LIVE, SAMPLER, 2, 5, 100, END),
                                new Workload(TrafficProfile.LIVE, SAMPLER, 1, 6, 100, END),
                                new Workload(TrafficProfile.LIVE, SAMPLER, 1, 5, 101, END),
                                new Workload(TrafficProfile.LIVE, SAMPLER, 1, 5, 100, END.plusMillis(1)))
                        .flatMap(run -> IntStream.range(0, 5).mapToObj(run::userId)))
                .doesNotHaveDuplicates();
    }

    @Test
    void liveTrafficHasHitsAlbumsAndAFewLateAndRepeatedEvents() {
        var plays = list(Workloads.live(1, 500, 50_000, END));
        var latest = new HashMap<UUID, Play>();
        int late = 0;
        int nextOnAlbum = 0;
        for (Play play : plays) {
            Play before = latest.getOrDefault(play.userId(), play);
            if (play.timestamp().isBefore(before.timestamp())) {
                late++;
            } else {
                latest.put(play.userId(), play);
                nextOnAlbum +=
                        play.albumTitle().equals(before.albumTitle()) && play.number() == before.number() + 1 ? 1 : 0;
            }
        }
        var playsPerTrack = plays.stream().collect(groupingBy(play -> play.albumTitle() + play.number(), counting()));

        assertThat(late).isBetween(250, 2500);
        assertThat(plays.size() - Set.copyOf(plays).size()).isBetween(100, 500);
        assertThat(nextOnAlbum).isGreaterThan(10_000);
        assertThat(playsPerTrack).hasSizeGreaterThan(5_000);
        assertThat(Collections.max(playsPerTrack.values())).isBetween(400L, 2500L);
        assertThat(plays).allMatch(play -> play.timestamp().isAfter(END.minus(Duration.ofDays(1))));
    }

    @Test
    void backfillSendsOneWholeHistoryAfterAnother() {
        var plays = list(Workloads.backfill(1, 2, 10_000, END));
        var first = plays.subList(0, 5_000);

        assertThat(Set.copyOf(plays)).hasSize(10_000);
        assertThat(first).isSortedAccordingTo(Comparator.comparing(Play::timestamp));
        assertThat(first.stream().map(Play::bucket).distinct()).hasSizeBetween(5, 7);
        assertThat(first.stream().map(Play::userId).distinct()).hasSize(1);
    }

    @Test
    void aHugeHistoryContainsOnlyValidEvents() throws Exception {
        var workload = new Workload(TrafficProfile.BACKFILL, SAMPLER, 1, 1, 100_000_000, END);
        for (long position : new long[] {0, 1, 50_000_000, 99_999_999}) {
            Play play = workload.event(position);
            assertThat(EventRules.play(JsonEventReader.read(JsonEventWriter.toJson(play)), UserIdType.UUID, END))
                    .isEqualTo(play);
        }
    }

    @Test
    void aHistoryThatCannotFitIsRefused() {
        assertThatThrownBy(() -> Workloads.backfill(1, 1, 100_000_000_000L, END))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--users");
    }

    @Test
    void albumsNameThePerformersOfTheirTracks() {
        var sampler = new TrackSampler(List.of(
                new Track("Known", 1999, 1, "One", null),
                new Track("Stray", 1999, 1, "Two", 0),
                new Album("Known", 1999, "Somebody", null)));

        assertThat(list(new Workload(TrafficProfile.LIVE, sampler, 1, 2, 200, END).iterator()).stream()
                        .map(play -> play.title() + "/" + play.performer()))
                .containsOnly("One/Somebody", "Two/");
    }

    static List<Play> list(Iterator<Play> plays) {
        var list = new ArrayList<Play>();
        plays.forEachRemaining(list::add);
        return list;
    }
}
