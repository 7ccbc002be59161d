package playlog.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.app.local.Ports;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.kafka.EventProducer;
import playlog.kafka.Topic;
import playlog.model.Album;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.Track;

/** Times a backlog of new catalog entries, through this build and through another release, and a backlog of erases. */
record CatalogBenchmark(BenchmarkServers servers) {
    private static final int PERFORMERS = 18_000;
    private static final int ALBUMS_EACH = 3;
    private static final int TRACKS_EACH = 10;
    private static final int ERASES = 10_000;

    /** The baseline is null without another release. */
    record Result(
            MedianAndRange entriesPerSecond,
            @Nullable MedianAndRange baselineEntriesPerSecond,
            double erasesPerSecond) {}

    Result measure(@Nullable Path baseline, int rounds) {
        List<Event> catalog = catalog();
        Path current = Path.of(System.getProperty("playlog.home"), "bin", "playlog");
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        // The catalog's tables take paths through Cassandra that plays have not warmed.
        rate(current, catalog.subList(0, catalog.size() / 3));
        for (int round = 0; round < rounds; round++) {
            if (baseline != null) {
                theirs.add(rate(baseline, catalog));
            }
            ours.add(rate(current, catalog));
        }
        List<Event> erases = Stream.<Event>generate(() -> new Erase(UUID.randomUUID()))
                .limit(ERASES)
                .toList();
        return new Result(
                MedianAndRange.of(ours, rate -> rate),
                baseline == null ? null : MedianAndRange.of(theirs, rate -> rate),
                rate(current, erases));
    }

    /** Each release gets a keyspace of its own making. The clock runs from the assignment of partitions to the last commit. */
    private double rate(Path launcher, List<Event> events) {
        try (Deployment deployment = servers.newDeployment()) {
            new ChildProcess(deployment.environment(), List.of(launcher.toString(), "schema")).succeeds();
            try (var publisher = new EventProducer(deployment.kafka())) {
                events.forEach(publisher::send);
                publisher.flush();
            }
            var ingester = new SystemUnderTest(
                    "playlog",
                    started -> new ChildProcess(
                            started.environment(), List.of(launcher.toString(), "ingest", "--port=" + Ports.free())));
            double rate;
            try (ChildProcess _ = ingester.start(deployment)) {
                long start = System.nanoTime();
                deployment.awaitIngested(Duration.ofMinutes(10));
                rate = events.size() * 1e9 / (System.nanoTime() - start);
            }
            assertThat(deployment.broker().endTotal(Topic.DEAD_LETTERS)).isZero();
            System.err.printf("  %,8.0f/s with %s%n", rate, launcher);
            deployment.cql("DROP KEYSPACE $keyspace");
            return rate;
        }
    }

    /** In the order of an import: the performers, the albums, and then each album's tracks. */
    private static List<Event> catalog() {
        SplittableRandom random = new SplittableRandom(1);
        Supplier<String> name = () ->
                random.ints(14, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
        List<Performer> performers = Stream.generate(
                        () -> new Performer(name.get(), Performer.BAND, "England", null, null, 1960))
                .limit(PERFORMERS)
                .toList();
        List<Album> albums = performers.stream()
                .flatMap(performer -> IntStream.range(0, ALBUMS_EACH)
                        .mapToObj(
                                n -> new Album(name.get(), 1970 + n, performer.name(), "Genre " + random.nextInt(50))))
                .toList();
        List<Event> events = new ArrayList<>(performers);
        events.addAll(albums);
        for (Album album : albums) {
            for (int number = 1; number <= TRACKS_EACH; number++) {
                events.add(new Track(album.title(), album.year(), number, name.get(), 200));
            }
        }
        return events;
    }
}
