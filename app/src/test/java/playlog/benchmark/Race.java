package playlog.benchmark;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import playlog.e2e.Deployment;
import playlog.e2e.Program;

/** Times the two contenders, in turn, through the same backlog. */
record Race(Stack stack, Contender playlog, Contender sink) {
    private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    record Round(
            double playsPerSecond,
            double clientMicros,
            double cassandraMicros,
            double kafkaMicros,
            double peakMebibytes) {}

    record Side(
            Spread playsPerSecond,
            Spread clientMicrosPerPlay,
            Spread cassandraMicrosPerPlay,
            Spread kafkaMicrosPerPlay,
            Spread peakMebibytes) {
        static Side of(List<Round> rounds) {
            return new Side(
                    Spread.of(rounds, Round::playsPerSecond),
                    Spread.of(rounds, Round::clientMicros),
                    Spread.of(rounds, Round::cassandraMicros),
                    Spread.of(rounds, Round::kafkaMicros),
                    Spread.of(rounds, Round::peakMebibytes));
        }
    }

    record Result(double ratio, long plays, int rounds, Side playlog, Side sink, long batchWarnings) {}

    Result run(Backlog backlog, int rounds) {
        List<Round> ours = new ArrayList<>();
        List<Round> theirs = new ArrayList<>();
        long warnings = stack.batchWarnings();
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
                stack.batchWarnings() - warnings);
    }

    /** The clock runs from the assignment of partitions to the last commit, so it counts the JIT compiler's warm-up. */
    Round round(Contender contender, Backlog backlog) {
        Deployment deployment = backlog.deployment();
        try (Program program = contender.start(deployment)) {
            long start = System.nanoTime();
            Duration client = Stack.cpu(program.process());
            Duration cassandra = stack.cassandraCpu();
            Duration kafka = Stack.cpu(stack.kafka().process());
            await().atMost(Duration.ofMinutes(10))
                    .failFast(program::requireAlive)
                    .until(() -> deployment.broker().committedTotal() == backlog.records());
            double plays = (double) backlog.records();
            var round = new Round(
                    plays * 1e9 / (System.nanoTime() - start),
                    Stack.cpu(program.process()).minus(client).toNanos() / 1e3 / plays,
                    stack.cassandraCpu().minus(cassandra).toNanos() / 1e3 / plays,
                    Stack.cpu(stack.kafka().process()).minus(kafka).toNanos() / 1e3 / plays,
                    peakMebibytes(program.process()));
            System.err.printf(
                    "  %-8s %,8.0f plays/s; CPU per play: client %.1f us, Cassandra %.1f us%n",
                    contender.name(), round.playsPerSecond(), round.clientMicros(), round.cassandraMicros());
            return round;
        }
    }

    private Round checkedRound(Contender contender, Backlog backlog) {
        Round round = round(contender, backlog);
        backlog.requireStored();
        return round;
    }

    private static double peakMebibytes(Process process) {
        String status = Program.read(Path.of("/proc", Long.toString(process.pid()), "status"));
        return Long.parseLong(PEAK_MEMORY
                        .matcher(status)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1))
                / 1024.0;
    }
}
