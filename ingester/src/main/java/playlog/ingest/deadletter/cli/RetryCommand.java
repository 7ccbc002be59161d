package playlog.ingest.deadletter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import playlog.format.json.JsonEventReader;
import playlog.ingest.deadletter.DeadLetter;
import playlog.ingest.deadletter.DeadLetterPublisher;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;

/** {@code playlog dead-letters retry}. */
@Command(name = "retry", description = "Publish again, to their own topics, the dead letters not yet retried.")
final class RetryCommand implements Runnable {
    @Mixin
    private KafkaOptions kafka;

    @Spec
    private CommandSpec spec;

    private long published;
    private long passedOver;

    @Override
    public void run() {
        try (DeadLetterReader log = new DeadLetterReader(kafka);
                KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of())) {
            log.retry(letters -> publish(letters, producer));
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.printf("Records published again: %,d. Any that still break a rule become new dead letters.%n", published);
        if (passedOver > 0) {
            out.printf("Passed over %,d that are past the size limit or came from another topic.%n", passedOver);
        }
    }

    private void publish(List<ConsumerRecord<byte[], byte[]>> letters, KafkaProducer<byte[], byte[]> producer) {
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> letter : letters) {
            String source = DeadLetter.header(letter, DeadLetter.SOURCE);
            Optional<String> topic = Topic.inputs().stream()
                    .map(kafka::name)
                    .filter(name -> source.startsWith(name + "/"))
                    .findFirst();
            if (topic.isEmpty() || isTooLarge(letter)) {
                passedOver++;
                continue;
            }
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                    topic.get(), null, letter.key(), letter.value(), DeadLetter.producerHeaders(letter));
            record.headers()
                    .add(
                            DeadLetter.WRITE_TIME,
                            DeadLetter.header(letter, DeadLetter.WRITE_TIME).getBytes(UTF_8));
            sends.add(producer.send(record));
        }
        producer.flush();
        for (Future<RecordMetadata> send : sends) {
            Throwable failure = DeadLetterPublisher.failureOf(send);
            if (failure != null) {
                throw kafka.explain(failure);
            }
        }
        published += sends.size();
    }

    /** Such a record could only be rejected again, and its own topic might not even take it uncompressed. */
    private static boolean isTooLarge(ConsumerRecord<?, ?> letter) {
        return DeadLetter.isShortened(letter)
                || Math.max(letter.serializedKeySize(), letter.serializedValueSize())
                        > JsonEventReader.MAX_RECORD_BYTES;
    }
}
