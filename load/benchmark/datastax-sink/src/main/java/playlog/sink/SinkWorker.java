package playlog.sink;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.common.sink.AbstractSinkRecord;
import com.datastax.oss.common.sink.AbstractSinkRecordHeader;
import com.datastax.oss.common.sink.AbstractSinkTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One task of the DataStax sink, driven as Kafka Connect drives it: poll, put, commit. The arguments are the connector's
 * settings as KEY=VALUE. Those that start with "consumer." go to the consumer.
 */
public final class SinkWorker extends AbstractSinkTask {
    private static final String CONSUMER = "consumer.";
    private static final long COMMIT_INTERVAL_MILLIS = 100;

    private record JsonRecord(String topic, @Nullable Object key, Object value, Long timestamp)
            implements AbstractSinkRecord {
        @Override
        public Iterable<AbstractSinkRecordHeader> headers() {
            return List.of();
        }
    }

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> exit(failure));
        Map<String, String> connector = new HashMap<>();
        Map<String, Object> consumer = new HashMap<>();
        for (String argument : arguments) {
            String[] setting = argument.split("=", 2);
            if (setting[0].startsWith(CONSUMER)) {
                consumer.put(setting[0].substring(CONSUMER.length()), setting[1]);
            } else {
                connector.put(setting[0], setting[1]);
            }
        }
        List<SinkWorker> tasks = Stream.generate(SinkWorker::new)
                .limit(Long.parseLong(connector.get("tasks.max")))
                .toList();
        tasks.forEach(task -> task.start(connector));
        tasks.forEach(task -> new Thread(() -> task.run(requireNonNull(connector.get("topics")), consumer)).start());
    }

    @Override
    public String version() {
        return "benchmark";
    }

    @Override
    public String applicationName() {
        return "DataStax sink";
    }

    @Override
    protected void handleFailure(AbstractSinkRecord record, Throwable failure, String cql, Runnable countFailure) {
        exit(failure);
    }

    private void run(String topic, Map<String, Object> settings) {
        // The key is not mapped to a column, so the sink is spared decoding it.
        try (KafkaConsumer<byte[], String> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            long lastCommit = 0;
            while (!Thread.interrupted()) {
                List<AbstractSinkRecord> records = new ArrayList<>();
                consumer.poll(Duration.ofMillis(COMMIT_INTERVAL_MILLIS))
                        .forEach(record ->
                                records.add(new JsonRecord(record.topic(), null, record.value(), record.timestamp())));
                put(records);
                if (System.currentTimeMillis() - lastCommit >= COMMIT_INTERVAL_MILLIS) {
                    lastCommit = System.currentTimeMillis();
                    consumer.commitAsync();
                }
            }
        }
    }

    private static void exit(Throwable failure) {
        LoggerFactory.getLogger(SinkWorker.class).error("The sink failed, so its round does not count.", failure);
        Runtime.getRuntime().halt(1);
    }
}
