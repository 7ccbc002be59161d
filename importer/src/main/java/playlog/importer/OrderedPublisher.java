package playlog.importer;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import playlog.cli.FailureException;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.User;

/**
 * Publishes events so that they take effect in the order given. Kafka keeps order within a partition, but a profile and
 * an erase go to different topics, where only the broker's append time orders them.
 */
final class OrderedPublisher implements AutoCloseable {
    /** Longer than the microsecond increments that the ingester adds to the write timestamps of one large batch. */
    private static final Duration ORDERING_DELAY = Duration.ofMillis(25);

    private static final int MAX_USERS_TRACKED = 50_000;

    private final EventProducer producer;
    private final Map<UUID, Topic> recent = new HashMap<>();

    OrderedPublisher(KafkaOptions kafka) {
        producer = new EventProducer(kafka);
    }

    void send(Event event) {
        if (event instanceof User user) {
            keepOrder(user.id(), Topic.USERS);
        } else if (event instanceof Erase erase) {
            keepOrder(erase.userId(), Topic.PLAYS);
        }
        producer.send(event);
    }

    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        producer.close();
    }

    private void keepOrder(UUID user, Topic topic) {
        if (recent.getOrDefault(user, topic) != topic || recent.size() == MAX_USERS_TRACKED) {
            producer.flush();
            recent.clear();
            try {
                Thread.sleep(ORDERING_DELAY.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new FailureException("Interrupted while publishing.", e);
            }
        }
        recent.put(user, topic);
    }
}
