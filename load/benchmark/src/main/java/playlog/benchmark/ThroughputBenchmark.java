package playlog.benchmark;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;

/** Times Playlog and the sink, in turn, through the same backlog. */
record ThroughputBenchmark(BenchmarkServers servers, SystemUnderTest playlog, SystemUnderTest sink) {
    private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    record Round(
            double playsPerSecond,
            double clientMicros,
            double cassandraMicros,
            double kafkaMicros,
            double peakMebibytes) {}

    record Side(
            MedianAndRange playsPerSecond,
            MedianAndRange clientMicrosPerPlay,
            MedianAndRange cassandraMicrosPerPlay,
            MedianAndRange kafkaMicrosPerPlay,
            MedianAndRange peakMebibytes) {
        static Side of(List<Round> rounds) {
            return new Side(
                    MedianAndRange.of(rounds, Round::playsPerSecond),
                    MedianAndRange.of(rounds, Round::clientMicros),
                    MedianAndRange.of(rounds, Round::cassandraMicros),
                    MedianAndRange.of(rounds, Round::kafkaMicros),
                    MedianAndRange.of(rounds, Round::peakMebibytes));
        }
    }

    record Result(double ratio, long plays, int rounds, Side playlog, Side sink, long batchWarnings) {}

    Result run(PreloadedTopic backlog, int rounds) {
        List<Round> ours = new ArrayList<>();
        List<Round> theirs = new ArrayList<>();
        long warnings = servers.batchWarnings();
        for (int round = 0; round < rounds; round++) {
            theirs.add(checkedRound(sink, backlog));
            ours.add(checkedRound(playlog, backlog));
        }
        Side ourSide = Side.of(ours);
        Side theirSide = Side.of(theirs);
        return new Result(
                ourSide.playsPerSecond().median() / theirSide.playsPerSecond().median(),
                backlog.records(),
                rounds,
                ourSide,
                theirSide,
                servers.batchWarnings() - warnings);
    }

    /** The clock runs from the assignment of partitions to the last commit, so it counts the JIT compiler's warm-up. */
    Round round(SystemUnderTest system, PreloadedTopic backlog) {
        Deployment deployment = backlog.deployment();
        try (ChildProcess program = system.start(deployment)) {
            long start = System.nanoTime();
            Duration client = BenchmarkServers.cpu(program.process());
            Duration cassandra = servers.cassandraCpu();
            Duration kafka = servers.kafkaCpu();
            await().atMost(Duration.ofMinutes(20))
                    .failFast(program::requireAlive)
                    .until(() -> deployment.broker().committedTotal() == backlog.records());
            double plays = (double) backlog.records();
            var round = new Round(
                    plays * 1e9 / (System.nanoTime() - start),
                    BenchmarkServers.cpu(program.process()).minus(client).toNanos() / 1e3 / plays,
                    servers.cassandraCpu().minus(cassandra).toNanos() / 1e3 / plays,
                    servers.kafkaCpu().minus(kafka).toNanos() / 1e3 / plays,
                    peakMebibytes(program.process()));
            System.err.printf(
                    "  %-8s %,8.0f plays/s; CPU per play: client %.1f us, Cassandra %.1f us%n",
                    system.name(), round.playsPerSecond(), round.clientMicros(), round.cassandraMicros());
            return round;
        }
    }

    Round checkedRound(SystemUnderTest system, PreloadedTopic backlog) {
        Round round = round(system, backlog);
        backlog.requireStored();
        return round;
    }

    private static double peakMebibytes(Process process) {
        String status = ChildProcess.read(Path.of("/proc", Long.toString(process.pid()), "status"));
        return Long.parseLong(PEAK_MEMORY
                        .matcher(status)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1))
                / 1024.0;
    }
}
