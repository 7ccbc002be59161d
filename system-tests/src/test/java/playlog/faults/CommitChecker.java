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
 * Checks the promise while a fault is under way: whenever a committed offset moves, the records just below it and a
 * sample of the rest must already be applied. When a server cannot answer, the check waits for the next round.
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
    private final KafkaConsumer<byte[], byte[]> letters;
    private final PreparedStatement select;
    private final ScheduledFuture<?> rounds;
    private volatile Predicate<ExpectedState.Place> excused = place -> false;

    CommitChecker(Deployment deployment, RecordGenerator generator, ExpectedState expectedState) {
        this.deployment = deployment;
        this.generator = generator;
        this.expectedState = expectedState;
        select = deployment
                .database()
                .prepare("SELECT * FROM $keyspace.tracks_by_user WHERE id = ? AND month = ? AND timestamp = ?");
        letters = deployment
                .kafka()
                .consumer(
                        Map.of("default.api.timeout.ms", 3_000, "fetch.max.wait.ms", 20),
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer());
        letters.assign(List.of(new TopicPartition(deployment.topic(Topic.DEAD_LETTERS), 0)));
        letters.seekToBeginning(letters.assignment());
        rounds = timer.scheduleWithFixedDelay(this::check, 0, 250, MILLISECONDS);
    }

    Collection<String> violations() {
        return violations;
    }

    int checks() {
        return checks.get();
    }

    void excuse(Predicate<ExpectedState.Place> places) {
        excused = places;
    }

    /** Makes a last round, and throws whatever ended the rounds early. */
    void finish() {
        if (rounds.isDone()) {
            assertThat((Future<?>) rounds).succeedsWithin(Duration.ZERO);
        }
        rounds.cancel(false);
        CompletableFuture.runAsync(this::check, timer).join();
    }

    @Override
    public void close() {
        rounds.cancel(false);
        timer.execute(() -> letters.close(CloseOptions.timeout(Duration.ZERO)));
        timer.shutdown();
    }

    private void check() {
        try {
            deployment.broker().committed().forEach((partition, offset) -> {
                if (partition.topic().equals(deployment.topic(Topic.PLAYS))) {
                    check(partition.partition(), offset);
                }
            });
        } catch (DriverException | KafkaException | FailureException serverAway) {
            // The same offsets come up again in the next round.
        }
    }

    private void check(int partition, long committed) {
        List<ExpectedState.Place> fresh =
                expectedState.between(partition, checkedUpTo.getOrDefault(partition, 0L), committed);
        if (fresh.isEmpty()) {
            return;
        }
        Stream.concat(
                        fresh.subList(Math.max(0, fresh.size() - NEWEST), fresh.size()).stream(),
                        random.ints(SAMPLED, 0, fresh.size()).mapToObj(fresh::get))
                .filter(excused.negate())
                .forEach(place -> {
                    if (!isApplied(place)) {
                        violations.add("Committed " + committed + " before " + place + " was applied");
                    }
                    checks.incrementAndGet();
                });
        checkedUpTo.put(partition, fresh.get(fresh.size() - 1).offset() + 1);
    }

    private boolean isApplied(ExpectedState.Place place) {
        Event event = generator.event(place.number());
        if (event instanceof Play play) {
            // The fate is asked last, so that it knows of any removal the read could have seen.
            return read(play).equals(List.of(play)) || expectedState.fate(place.number()) != ExpectedState.Fate.STORED;
        }
        if (event instanceof Delete delete) {
            return !follows(place, generator.numberOf(delete.play()))
                    || read(delete.play()).isEmpty();
        }
        if (event instanceof Erase erase) {
            return StoredRows.plays(deployment, erase.userId()).stream()
                    .noneMatch(play -> follows(place, generator.numberOf(play)));
        }
        return isDeadLettered(place.number());
    }

    private boolean follows(ExpectedState.Place removal, int playNumber) {
        ExpectedState.Place play = expectedState.place(playNumber);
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
        letters.endOffsets(letters.assignment()).forEach((partition, end) -> {
            while (letters.position(partition) < end && !timer.isShutdown()) {
                letters.poll(Duration.ofMillis(100))
                        .forEach(letter -> deadLettered.add(RecordGenerator.malformedNumber(letter.value())));
            }
        });
        return deadLettered.contains(number);
    }
}
