package playlog.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import playlog.fixture.Deployment;
import playlog.load.workload.Workloads;
import playlog.model.Play;

/**
 * Publishes at a steady rate, and times sampled plays from when they were due until Cassandra returns them. The records are made
 * beforehand, so that publishing takes little of the cores. Each pass over them has other milliseconds, so no play repeats.
 */
final class SteadyTraffic implements AutoCloseable {
    private static final int LISTENERS = 200_000;
    private static final int PLAYS = 3 * LISTENERS;
    private static final int SAMPLES_PER_SECOND = 25;
    private static final int WARM_UP_PLAYS = 1_500_000;
    private static final int WARM_UP_RATE = 15_000;
    private static final String FIRST_MILLIS = ".001Z";

    /** A run ends early once a sampled play has waited this long. */
    private static final Duration GIVE_UP = Duration.ofSeconds(5);

    /** Of a run that ended early, every figure is of the part that ran. */
    record Freshness(long plays, boolean keptUp, double p50Millis, double p99Millis) {}

    /** A play, its record, and where in the value its milliseconds are. */
    private record Template(Play play, ProducerRecord<byte[], byte[]> record, int millisAt) {
        static Template of(Play generated) {
            Instant began =
                    generated.timestamp().truncatedTo(ChronoUnit.SECONDS).plusMillis(1);
            Play play = at(generated, began).withLength(generated.length()).withPlayedMs(generated.playedMs());
            ProducerRecord<byte[], byte[]> record = PreloadedTopic.record("", play, true);
            return new Template(play, record, Bytes.indexOf(record.value(), FIRST_MILLIS.getBytes(UTF_8)) + 1);
        }

        byte[] valueAt(int millis) {
            byte[] copy = record.value().clone();
            for (int digit = 2, rest = millis; digit >= 0; digit--, rest /= 10) {
                copy[millisAt + digit] = (byte) ('0' + rest % 10);
            }
            return copy;
        }

        Play playAt(int millis) {
            return at(play, play.timestamp().plusMillis(millis - 1));
        }

        private static Play at(Play play, Instant began) {
            return new Play(play.userId(), PlayKeys.at(began, play));
        }
    }

    private static final List<Template> TEMPLATES = Streams.stream(Workloads.live(3, LISTENERS, PLAYS, Benchmark.END))
            .map(Template::of)
            .toList();

    private final Deployment deployment;
    private final String topic;
    private final KafkaProducer<byte[], byte[]> producer;

    private long published;

    SteadyTraffic(Deployment deployment) {
        this.deployment = deployment;
        topic = deployment.playsTopic();
        producer = deployment.kafka().producer(Map.of("linger.ms", 5, "batch.size", 128 * 1024));
    }

    /** The pauses let the JIT compilers catch up, which get little time on busy cores. */
    void warmUp() {
        while (published < WARM_UP_PLAYS) {
            run(WARM_UP_RATE, 20, Duration.ofMillis(20));
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
        }
    }

    /** For a process that will serve only light traffic. The JIT compilers are not finished after it. */
    void warmUpBriefly() {
        run(WARM_UP_RATE / 3, 40, Duration.ofMillis(20));
    }

    /** Returns once everything it published is committed. A finer resolution costs Cassandra more reads. */
    Freshness run(int rate, int seconds, Duration resolution) {
        RowWatcher rows = new RowWatcher(deployment.database(), resolution);
        List<CompletableFuture<Long>> latencies = new ArrayList<>();
        int giveUpSamples = (int) GIVE_UP.toSeconds() * SAMPLES_PER_SECOND;
        long start = System.nanoTime();
        long sent = 0;
        for (; sent < (long) rate * seconds; sent++) {
            long due = start + sent * 1_000_000_000L / rate;
            // Waking for each record would cost more than sending it.
            if (System.nanoTime() < due) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(Math.max(1_000_000, due - System.nanoTime())));
            }
            Template template = TEMPLATES.get((int) (published % PLAYS));
            int millis = (int) (published++ / PLAYS);
            var _ = producer.send(new ProducerRecord<>(topic, template.record().key(), template.valueAt(millis)));
            if (sent % (rate / SAMPLES_PER_SECOND) == 0) {
                latencies.add(rows.readable(template.playAt(millis), due));
                if (latencies.size() > giveUpSamples
                        && !latencies.get(latencies.size() - giveUpSamples).isDone()) {
                    break;
                }
            }
        }
        producer.flush();
        deployment.awaitIngested(Duration.ofMinutes(5));
        double[] millis = latencies.stream()
                .mapToDouble(latency -> latency.orTimeout(60, SECONDS).join() / 1e6)
                .sorted()
                .toArray();
        return new Freshness(
                sent, sent == (long) rate * seconds, millis[millis.length / 2], millis[millis.length * 99 / 100]);
    }

    @Override
    public void close() {
        producer.close();
    }
}
