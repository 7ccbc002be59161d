package playlog.benchmark;

import com.google.common.collect.ImmutableMap;
import java.util.Collections;
import java.util.Map;

/** The results as Markdown tables. */
final class MarkdownReport {
    private MarkdownReport() {}

    static void throughput(String workload, ThroughputBenchmark.Result result) {
        head("Workload", "Side", "Plays a second", "Client µs", "Cassandra µs", "Peak MiB", "Ratio");
        side(workload, "Playlog", result.playlog(), "%.2f".formatted(result.ratio()));
        side("", "sink", result.sink(), "");
        System.out.printf("%nBatch warnings in Cassandra's log: %d%n", result.batchWarnings());
    }

    static void sources(Map<String, SourceBenchmark.Result> formats) {
        head("Workload", "Format", "Plays a second", "Client µs", "Cassandra µs", "Peak MiB", "Of plain");
        formats.forEach((name, result) -> side("live", name, result.side(), "%.2f".formatted(result.ratio())));
    }

    static void replay(Map<String, ReplayBenchmark.Result> commands) {
        head("Command", "Plays a second", "Ratio");
        commands.forEach(
                (name, result) -> row(name, result.playsPerSecond().format("%,.0f"), "%.2f".formatted(result.ratio())));
    }

    static void keepingUp(KeepingUpBenchmark.Result result) {
        head("Plays a second", "Side", "Client µs", "Cassandra µs", "Kafka µs", "p50 ms", "p99 ms");
        result.byRate().forEach((rate, sides) -> {
            steadySide("%,d".formatted(rate), "Playlog", sides.playlog());
            steadySide("", "sink", sides.sink());
        });
        System.out.printf(
                "%nThe sink's CPU over Playlog's at %,d a second: %.2f. Idle, %% of a core: Playlog %.1f, sink %.1f.%n",
                KeepingUpBenchmark.HEADLINE_RATE,
                result.ratio(),
                result.idlePercentOfACore().playlog(),
                result.idlePercentOfACore().sink());
    }

    static void sustained(SustainedBenchmark.Result result) {
        System.out.printf(
                "%nSustained plays a second: Playlog %,d, sink %,d, ratio %.2f.%n",
                result.playlog(), result.sink(), result.ratio());
    }

    static void listeners(ListenersBenchmark.Result result) {
        head(
                "%,d listeners, %s".formatted(ListenersBenchmark.LISTENERS, ListenersBenchmark.HEAP),
                "Plays a second",
                "Writes a play");
        ImmutableMap.of("First plays", result.firstPlays(), "Second plays", result.secondPlays())
                .forEach((name, pass) ->
                        row(name, "%,.0f".formatted(pass.playsPerSecond()), "%.3f".formatted(pass.writesPerPlay())));
    }

    static void catalog(CatalogBenchmark.Result result) {
        head("Backlog", "Records a second");
        row("Catalog", result.entriesPerSecond().format("%,.0f"));
        if (result.baselineEntriesPerSecond() != null) {
            row("Catalog, baseline", result.baselineEntriesPerSecond().format("%,.0f"));
        }
        row("Erases", "%,.0f".formatted(result.erasesPerSecond()));
    }

    static void disk(Map<DiskBenchmark.Compression, DiskBenchmark.Result> compressions) {
        head("Compression", "Bytes a play", "Pages a second");
        compressions.forEach((compression, result) -> row(
                compression.name(),
                "%.1f".formatted(result.bytesPerPlay()),
                result.pagesPerSecond().format("%,.0f")));
    }

    static void lanes(Map<String, LaneBenchmark.Result> backlogs) {
        head("Backlog", "Records", "Left at the end", "Play readable, ms", "Profile readable, ms");
        backlogs.forEach((name, result) -> row(
                name,
                "%,d".formatted(result.backlog()),
                "%,d".formatted(result.left()),
                result.playMillis().format("%,.0f"),
                result.profileMillis().format("%,.0f")));
    }

    static void queries(QueryBenchmark.Result queries) {
        head("Query", "Requests a second");
        queries.requestsPerSecond().forEach((name, rate) -> row(name, rate.format("%,.0f")));
        System.out.printf(
                "%nFirst page over bare driver: %.2f. Dormant over current user: %.2f.%n",
                queries.ratio(), queries.dormantRatio());
        queries.summaryMillis()
                .forEach((size, millis) -> System.out.printf("Summary of %s: %s ms.%n", size, millis.format("%,.0f")));
    }

    private static void side(String workload, String name, ThroughputBenchmark.Side side, String ratio) {
        row(
                workload,
                name,
                side.playsPerSecond().format("%,.0f"),
                side.clientMicrosPerPlay().format("%.1f"),
                side.cassandraMicrosPerPlay().format("%.1f"),
                side.peakMebibytes().format("%,.0f"),
                ratio);
    }

    private static void steadySide(String rate, String name, KeepingUpBenchmark.Side side) {
        row(
                rate,
                name,
                side.clientMicros().format("%.1f"),
                side.cassandraMicros().format("%.1f"),
                side.kafkaMicros().format("%.1f"),
                side.p50Millis().format("%,.0f"),
                side.keptUp() ? side.p99Millis().format("%,.0f") : "Falls behind");
    }

    private static void head(String... titles) {
        System.out.println();
        row(titles);
        row(Collections.nCopies(titles.length, "---").toArray(String[]::new));
    }

    private static void row(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
