package playlog.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import playlog.cli.FailureException;
import playlog.fixture.Deployment;
import playlog.fixture.StoredRows;
import playlog.kafka.Topic;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;

/**
 * Checks at-least-once delivery during a fault: whenever a committed offset advances, the records just below it and a
 * sample of the rest must already be applied. If a server is unavailable, the check is retried in the next round.
 */
final class CommitChecker implements AutoCloseable {
    private static final int NEWEST = 6;
    private static final int SAMPLED = 6;

    private final Deployment deployment;
    private final RecordGenerator generator;
    private final ExpectedState expectedState;
    private final Map<Integer, Long> checkedUpTo = new HashMap<>();
    private final Set<Integer> deadLettered = new HashSet<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final AtomicInteger checks = new AtomicInteger();
    private final Random random = new Random(1);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final KafkaConsumer<byte[], byte[]> deadLetters;
    private final PreparedStatement select;
    private final ScheduledFuture<?> rounds;
    private volatile Predicate<ExpectedState.Position> excluded = _ -> false;

    CommitChecker(Deployment deployment, RecordGenerator generator, ExpectedState expectedState) {
        this.deployment = deployment;
        this.generator = generator;
        this.expectedState = expectedState;
        select = deployment.database().prepare(StoredRows.SELECT_MONTH + " AND timestamp = ?");
        deadLetters = deployment
                .kafka()
                .consumer(
                        Map.of("default.api.timeout.ms", 3_000, "fetch.max.wait.ms", 20),
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer());
        deadLetters.assign(List.of(new TopicPartition(deployment.topic(Topic.DEAD_LETTERS), 0)));
        deadLetters.seekToBeginning(deadLetters.assignment());
        rounds = timer.scheduleWithFixedDelay(this::check, 0, 250, MILLISECONDS);
    }

    Collection<String> violations() {
        return violations;
    }

    int checks() {
        return checks.get();
    }

    void excuse(Predicate<ExpectedState.Position> positions) {
        excluded = positions;
    }

    /** Checks the latest commits, and fails if an exception stopped the periodic ones. */
    void finish() {
        if (rounds.isDone()) {
            assertThat((Future<?>) rounds).succeedsWithin(Duration.ZERO);
        }
        CompletableFuture.runAsync(this::check, timer).join();
    }

    @Override
    public void close() {
        rounds.cancel(false);
        timer.execute(() -> deadLetters.close(CloseOptions.timeout(Duration.ZERO)));
        timer.shutdown();
    }

    private void check() {
        try {
            deployment.broker().committed().forEach((partition, offset) -> {
                if (partition.topic().equals(deployment.playsTopic())) {
                    check(partition.partition(), offset);
                }
            });
        } catch (DriverException | KafkaException | FailureException unavailable) {
            // The same offsets come up again in the next round.
        }
    }

    private void check(int partition, long committed) {
        List<ExpectedState.Position> unchecked =
                expectedState.between(partition, checkedUpTo.getOrDefault(partition, 0L), committed);
        if (unchecked.isEmpty()) {
            return;
        }
        Stream.concat(
                        unchecked.subList(Math.max(0, unchecked.size() - NEWEST), unchecked.size()).stream(),
                        random.ints(SAMPLED, 0, unchecked.size()).mapToObj(unchecked::get))
                .filter(excluded.negate())
                .forEach(position -> {
                    if (!isApplied(position)) {
                        violations.add("Committed " + committed + " before " + position + " was applied");
                    }
                    checks.incrementAndGet();
                });
        checkedUpTo.put(partition, unchecked.getLast().offset() + 1);
    }

    private boolean isApplied(ExpectedState.Position position) {
        Event event = generator.event(position.number());
        if (event instanceof Play play) {
            // The expectation is computed after the read, so that it includes any removal the read could have seen.
            return read(play).equals(List.of(play))
                    || expectedState.expectation(position.number()) != ExpectedState.Expectation.STORED;
        }
        if (event instanceof Delete delete) {
            return !follows(position, generator.numberOf(delete.play()))
                    || read(delete.play()).isEmpty();
        }
        if (event instanceof Erase erase) {
            return StoredRows.plays(deployment, erase.userId()).stream()
                    .noneMatch(play -> follows(position, generator.numberOf(play)));
        }
        return isDeadLettered(position.number());
    }

    private boolean follows(ExpectedState.Position removal, int playNumber) {
        ExpectedState.Position play = expectedState.position(playNumber);
        return play != null && removal.follows(play);
    }

    private List<Play> read(Play play) {
        return deployment
                .database()
                .session()
                .execute(select.bind(play.userId(), play.bucket().month().atDay(1), play.timestamp()))
                .map(StoredRows::play)
                .all();
    }

    private boolean isDeadLettered(int number) {
        deadLetters.endOffsets(deadLetters.assignment()).forEach((partition, end) -> {
            while (deadLetters.position(partition) < end && !timer.isShutdown()) {
                deadLetters
                        .poll(Duration.ofMillis(100))
                        .forEach(deadLetter -> deadLettered.add(RecordGenerator.malformedNumber(deadLetter.value())));
            }
        });
        return deadLettered.contains(number);
    }
}
