package playlog.benchmark;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static playlog.benchmark.QueryData.CURRENT;
import static playlog.benchmark.QueryData.DORMANT;
import static playlog.benchmark.QueryData.FULL_MONTH;
import static playlog.benchmark.QueryData.IN_SESSIONS;
import static playlog.benchmark.QueryData.LIFETIMES;
import static playlog.benchmark.QueryData.LIFETIME_PLAYS;
import static playlog.benchmark.QueryData.LONG_AGO;
import static playlog.benchmark.QueryData.NON_STOP;
import static playlog.benchmark.QueryData.TENFOLD;
import static playlog.benchmark.QueryData.YEAR;
import static playlog.fixture.ApiClient.plays;

import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.load.workload.Workloads;
import playlog.model.Event;
import playlog.model.MonthBucket;

/** Times the API with wrk, and the bare driver on the rows of the same first page. */
final class QueryBenchmark {
    private static final int CONNECTIONS = 64;
    private static final Pattern RATE = Pattern.compile("Requests/sec:\\s+([\\d.]+)");
    private static final Pattern CURSOR = Pattern.compile("\"next_cursor\":\"([^\"]+)\"");

    record Result(
            double ratio,
            double dormantRatio,
            Map<String, MedianAndRange> requestsPerSecond,
            Map<String, MedianAndRange> summaryMillis) {}

    private final Deployment deployment;
    private final RunningService api;
    private final Map<String, List<Double>> rates = new LinkedHashMap<>();

    private QueryBenchmark(Deployment deployment) {
        this.deployment = deployment;
        api = deployment.api();
    }

    static Result measure(BenchmarkServers servers, int rounds) throws InterruptedException {
        try (Deployment deployment = servers.deploy(8)) {
            store(deployment, QueryData.allButLifetimes());
            return new QueryBenchmark(deployment).run(rounds);
        }
    }

    private static void store(Deployment deployment, List<Event> events) {
        try (RunningService ingester = deployment.ingest(Map.of())) {
            ingester.awaitReady();
            deployment.store(events);
        }
    }

    private Result run(int rounds) throws InterruptedException {
        var driver = new BareDriver(deployment.database(), new MonthBucket(CURRENT, YearMonth.now(UTC)), CONNECTIONS);
        wrk(plays(CURRENT), 30);
        wrk(plays(DORMANT), 5);
        driver.pagesPerSecond(BareDriver::readValues);
        for (int round = 0; round < rounds; round++) {
            note("bare driver, 50 rows", driver.pagesPerSecond(BareDriver::readValues));
            note("bare driver, 50 rows left undecoded", driver.pagesPerSecond(_ -> {}));
            note("Q9 first page", wrk(plays(CURRENT), 5));
            note("Q9 first page, dormant user", wrk(plays(DORMANT), 5));
        }
        otherQueries().forEach((name, path) -> {
            wrk(path, 2);
            note(name, wrk(path, 3));
        });
        Map<String, MedianAndRange> summaries = new LinkedHashMap<>();
        summaries.put("a month of 14,880 plays", summaryMillis(summary(NON_STOP, "month=" + LONG_AGO), FULL_MONTH, 30));
        summaries.put(
                "a month of 148,800 plays", summaryMillis(summary(TENFOLD, "month=" + LONG_AGO), 10 * FULL_MONTH, 5));
        summaries.put(
                "a year of 15,000 plays",
                summaryMillis(summary(YEAR, "year=2020&tz=America/Los_Angeles"), 15_000, 100));
        // Only now, since storing them makes Cassandra flush the rows of the other queries.
        store(deployment, QueryData.lifetimes());
        summaries.put("a lifetime of 250,000 plays", summaryMillis(lifetime(0), LIFETIME_PLAYS, 15));
        note("Q9 first page beside 16 lifetime summaries", besideLifetimeSummaries());
        note("Q9 first page while ingesting", whileIngesting());

        Map<String, MedianAndRange> spreads = new LinkedHashMap<>();
        rates.forEach((name, values) -> spreads.put(name, MedianAndRange.of(values, value -> value)));
        double firstPage = requireNonNull(spreads.get("Q9 first page")).median();
        return new Result(
                firstPage / requireNonNull(spreads.get("bare driver, 50 rows")).median(),
                requireNonNull(spreads.get("Q9 first page, dormant user")).median() / firstPage,
                spreads,
                summaries);
    }

    private Map<String, String> otherQueries() {
        String cursor = "";
        for (int page = 0; page < 10; page++) {
            String body = api.get(plays(NON_STOP) + "?limit=1000" + cursor).body();
            cursor = "&cursor="
                    + CURSOR.matcher(body).results().findFirst().orElseThrow().group(1);
        }
        Map<String, String> paths = new LinkedHashMap<>();
        paths.put("Q9 page 10,000 plays deep", plays(NON_STOP) + "?limit=50" + cursor);
        paths.put("Q9 page of 1,000", plays(CURRENT) + "?limit=1000");
        paths.put("Q9 first page, oldest first", plays(YEAR) + "?order=asc");

        for (String of : List.of("tracks", "albums", "performers")) {
            paths.put("Recent " + of + ", 10", "/v1/users/" + IN_SESSIONS + "/recent?of=" + of);
        }
        paths.put("Q8 user", "/v1/users/" + CURRENT);
        paths.put("Q1 performer", "/v1/performers?name=Band+7");
        paths.put("Q2 albums by performer, 10", "/v1/albums?performer=Band+7");
        paths.put("Q3 albums by title, 5", "/v1/albums?title=Album+7");
        paths.put("Q4 album by title and year", "/v1/albums?title=Album+7&year=1970");
        paths.put("Q5 albums by genre, 50", "/v1/albums?genre=Rock");
        paths.put("Q6 tracks by title, 6", "/v1/tracks?title=Track+7");
        paths.put("Q7 tracks by album, 12", "/v1/tracks?album_title=Album+7&album_year=1970");
        paths.put("Search, 11 names", "/v1/search?q=album+7");
        paths.put("Search, 50 names", "/v1/search?q=tr");
        paths.put("Search by one letter, 1 name", "/v1/search?q=r");
        return paths;
    }

    private double whileIngesting() {
        var _ = new PreloadedTopic(deployment, Workloads.live(4, 200_000, 1_000_000, Benchmark.END), true);
        try (RunningService ingester = deployment.ingest(Map.of(), "--kafka-group-id=while-reading")) {
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> ingester.metric("playlog_records_stored_total") > 300_000);
            return wrk(plays(CURRENT), 5);
        }
    }

    private void note(String name, double rate) {
        System.err.printf("  %-32s %,8.0f/s%n", name, rate);
        rates.computeIfAbsent(name, _ -> new ArrayList<>()).add(rate);
    }

    private double wrk(String path, int seconds) {
        assertThat(api.get(path).body()).doesNotContain("[]");
        String report = new ChildProcess(
                        Map.of(),
                        List.of("wrk", "-t1", "-c" + CONNECTIONS, "-d" + seconds, "--timeout=10", api.url() + path))
                .succeeds()
                .out();
        assertThat(report).doesNotContain("Non-2xx", "Socket errors");
        return Double.parseDouble(
                RATE.matcher(report).results().findFirst().orElseThrow().group(1));
    }

    /** Each of 16 clients asks again as soon as it has its summary. */
    private double besideLifetimeSummaries() {
        var done = new AtomicBoolean();
        List<Future<?>> clients = new ArrayList<>();
        double rate;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int client = 0; client < 16; client++) {
                String path = lifetime(client);
                clients.add(threads.submit(() -> {
                    while (!done.get()) {
                        requirePlays(path, LIFETIME_PLAYS);
                    }
                }));
            }
            try {
                rate = wrk(plays(CURRENT), 10);
            } finally {
                done.set(true);
            }
        }
        clients.forEach(Futures::getUnchecked);
        return rate;
    }

    private void requirePlays(String summary, int plays) {
        assertThat(api.get(summary).body()).contains("\"plays\":" + plays + ",\"listening_ms\"");
    }

    private static String lifetime(int client) {
        return summary(LIFETIMES.get(client % LIFETIMES.size()), "all=true&tz=America/Los_Angeles");
    }

    private static String summary(UUID user, String query) {
        return "/v1/users/" + user + "/summary?" + query;
    }

    private MedianAndRange summaryMillis(String path, int plays, int times) {
        List<Double> millis = new ArrayList<>();
        for (int i = 0; i < 2 * times; i++) {
            long start = System.nanoTime();
            requirePlays(path, plays);
            millis.add((System.nanoTime() - start) / 1e6);
        }
        return MedianAndRange.of(millis.subList(times, millis.size()), value -> value);
    }
}
