package playlog.ingest.deadletter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.schema.PublishedUserIds;
import playlog.cli.UserIdOption;
import playlog.format.UserIds;
import playlog.format.json.JsonRecords;
import playlog.ingest.deadletter.DeadLetter;
import playlog.ingest.deadletter.DeadLetterPublisher;
import playlog.ingest.source.SourceFileParser;
import playlog.ingest.source.SourceReader;
import playlog.ingest.source.registry.RegistryOptions;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;

/** {@code playlog dead-letters retry}. */
@Command(name = "retry", description = "Publish again, to their own topics, the dead letters not yet retried.")
final class RetryCommand implements Runnable {
    @Option(
            names = "--source",
            paramLabel = "FILE",
            description = "Instead, read every letter of this source through the file, and publish the plays.")
    private @Nullable Path source;

    @Mixin
    private UserIdOption userIds;

    @Mixin
    private RegistryOptions registry;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    @Spec
    private CommandSpec spec;

    private final Multiset<String> stillRejected = TreeMultiset.create();
    private long published;
    private long passedOver;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        UserIds ids =
                new PublishedUserIds(userIds, cassandra, spec.commandLine().getErr()::println);
        SourceReader reader =
                source == null ? null : new SourceReader(SourceFileParser.read(source), ids, registry::client);
        try (DeadLetterReader log = new DeadLetterReader(kafka);
                KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of())) {
            if (reader == null) {
                log.retry(letters -> publish(letters, this::original, producer));
            } else {
                // Nothing is marked as retried, so the next correction finds the letters that this one leaves.
                log.readAll(letters -> publish(letters, letter -> mapped(letter, reader), producer));
            }
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
        if (reader == null) {
            out.printf(
                    "Records published again: %,d. Any that still break a rule become new dead letters.%n", published);
            if (passedOver > 0) {
                out.printf(
                        "Passed over %,d that are past the size limit or came from another topic. A source's need --source.%n",
                        passedOver);
            }
        } else {
            out.printf(
                    "Plays recovered: %,d. Passed over: %,d. Still rejected: %,d.%n",
                    published, passedOver, stillRejected.size());
            stillRejected.forEachEntry((subject, count) -> out.printf("  %,d for %s%n", count, subject));
        }
    }

    private @Nullable ProducerRecord<byte[], byte[]> original(ConsumerRecord<byte[], byte[]> letter) {
        String topic = DeadLetter.ownTopic(letter, kafka);
        if (topic == null || isTooLarge(letter)) {
            passedOver++;
            return null;
        }
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, null, letter.key(), letter.value(), DeadLetter.producerHeaders(letter));
        record.headers()
                .add(
                        DeadLetter.WRITE_TIME,
                        DeadLetter.header(letter, DeadLetter.WRITE_TIME).getBytes(UTF_8));
        return record;
    }

    /** The play goes to Playlog's own topic, since a source is only read. */
    private @Nullable ProducerRecord<byte[], byte[]> mapped(
            ConsumerRecord<byte[], byte[]> letter, SourceReader reader) {
        if (!DeadLetter.isFrom(letter, reader.source().topic())) {
            return null;
        }
        if (DeadLetter.isShortened(letter)) {
            stillRejected.add("record");
            return null;
        }
        SourceReader.Result result = reader.readFetchingSchema(letter, Instant.now());
        if (result instanceof SourceReader.Mapped found) {
            ProducerRecord<byte[], byte[]> record = EventProducer.record(kafka.name(Topic.PLAYS), found.play());
            record.headers()
                    .add(
                            DeadLetter.RECOVERED_FROM,
                            DeadLetter.header(letter, DeadLetter.SOURCE).getBytes(UTF_8));
            return record;
        }
        if (result instanceof SourceReader.Rejected rejected) {
            stillRejected.add(rejected.reason().subject());
        } else {
            passedOver++;
        }
        return null;
    }

    private void publish(
            List<ConsumerRecord<byte[], byte[]>> letters,
            Function<ConsumerRecord<byte[], byte[]>, @Nullable ProducerRecord<byte[], byte[]>> toRecord,
            KafkaProducer<byte[], byte[]> producer) {
        List<Future<RecordMetadata>> sends = letters.stream()
                .map(toRecord)
                .filter(Objects::nonNull)
                .map(producer::send)
                .toList();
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
                || Math.max(letter.serializedKeySize(), letter.serializedValueSize()) > JsonRecords.MAX_RECORD_BYTES;
    }
}
