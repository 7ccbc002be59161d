package playlog.ingest.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.ingest.IngestMetrics;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.write.RecordWriter;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.kafka.TopicAdmin;
import playlog.runtime.LogThrottle;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Publishes rejected records to the dead-letter topic, for as long as that takes. Sending blocks, so it has a thread. */
public final class DeadLetterPublisher implements RecordWriter<Rejection>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeadLetterPublisher.class);

    private final KafkaOptions kafka;
    private final IngestMetrics metrics;
    private final KafkaProducer<byte[], byte[]> producer;
    private final RecordRefetcher refetcher;
    private final Scheduler thread = Schedulers.newBoundedElastic(1, Integer.MAX_VALUE, "dead-letters", 60, true);
    private final LogThrottle notice = new LogThrottle();
    private final LogThrottle warning = new LogThrottle();
    private volatile boolean stalled;

    public DeadLetterPublisher(KafkaOptions kafka, IngestMetrics metrics) {
        this.kafka = kafka;
        this.metrics = metrics;
        refetcher = new RecordRefetcher(kafka);
        producer = kafka.producer(Map.of(
                ProducerConfig.CLIENT_ID_CONFIG,
                "playlog-dead-letters",
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                TopicAdmin.DEAD_LETTER_BYTES,
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                8L * 1024 * 1024,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                5_000,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                8_000,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                10_000));
    }

    /** Completes when the broker has acknowledged them all. */
    @Override
    public Flux<PendingRecord<RefusedRow>> write(List<PendingRecord<Rejection>> records) {
        List<PendingRecord<RejectedRecord>> unsent = new ArrayList<>();
        List<PendingRecord<RefusedRow>> refused = new ArrayList<>();
        for (PendingRecord<Rejection> record : records) {
            if (record.content() instanceof RejectedRecord rejected) {
                unsent.add(record.with(rejected));
            } else if (record.content() instanceof RefusedRow row) {
                refused.add(record.with(row));
            }
        }
        return withRetries(() -> send(unsent))
                .thenMany(Flux.fromIterable(refused).concatMap(this::publishRefused))
                .thenMany(Flux.empty());
    }

    /** One at a time, since no buffer accounts for the bytes that are read again. */
    private Mono<Void> publishRefused(PendingRecord<RefusedRow> pending) {
        return withRetries(() -> {
            ConsumerRecord<byte[], byte[]> original = refetcher.read(pending);
            if (original == null) {
                LOG.error("Lost record {}: Cassandra refused it, and Kafka no longer has it.", source(pending));
                metrics.lost(1);
                return;
            }
            String reason = RejectedRecord.REFUSED_BY_CASSANDRA + ": "
                    + pending.content().cause();
            send(new ArrayList<>(
                    List.of(pending.with(RejectedRecord.of(original, RejectedRecord.REFUSED_BY_CASSANDRA, reason)))));
        });
    }

    public boolean isStalled() {
        return stalled;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        thread.schedule(refetcher::close);
    }

    private Mono<Void> withRetries(Runnable attempt) {
        return Mono.<Void>fromRunnable(attempt)
                .subscribeOn(thread)
                .doOnSuccess(_ -> stalled = false)
                .retryWhen(Retry.fixedDelay(Long.MAX_VALUE, Duration.ofSeconds(1))
                        .filter(KafkaException.class::isInstance)
                        .doBeforeRetry(signal -> noteStall(signal.failure())));
    }

    /** Sends the letters, and leaves in the list only those that failed. */
    private void send(List<PendingRecord<RejectedRecord>> unsent) {
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        for (PendingRecord<RejectedRecord> letter : unsent) {
            Future<RecordMetadata> send = producer.send(record(letter));
            sends.add(send);
            // With the topic missing, each send would block for seconds.
            if (send.isDone() && failureOf(send) != null) {
                break;
            }
        }
        producer.flush();
        List<PendingRecord<RejectedRecord>> failed = new ArrayList<>();
        Throwable lastFailure = null;
        for (int i = 0; i < sends.size(); i++) {
            PendingRecord<RejectedRecord> letter = unsent.get(i);
            Throwable failure = failureOf(sends.get(i));
            if (failure == null) {
                notePublished(letter);
            } else if (failure instanceof RecordTooLargeException
                    && letter.content().canBeShortened()) {
                failed.add(letter.with(letter.content().shortened()));
            } else {
                failed.add(letter);
                lastFailure = failure;
            }
        }
        unsent.subList(0, sends.size()).clear();
        unsent.addAll(0, failed);
        if (lastFailure != null) {
            throw new KafkaException(lastFailure);
        }
        if (!unsent.isEmpty()) {
            send(unsent);
        }
    }

    /** The record's timestamp is not copied: an old one would have the letter deleted early. */
    private ProducerRecord<byte[], byte[]> record(PendingRecord<RejectedRecord> letter) {
        RejectedRecord rejection = letter.content();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                kafka.name(Topic.DEAD_LETTERS), null, rejection.key(), rejection.value(), rejection.headers());
        record.headers()
                .add(DeadLetter.REASON, rejection.reason().getBytes(UTF_8))
                .add(DeadLetter.SOURCE, source(letter).getBytes(UTF_8))
                .add(DeadLetter.WRITE_TIME, Long.toString(letter.writeTime()).getBytes(UTF_8));
        if (rejection.isShortened()) {
            record.headers()
                    .add(
                            DeadLetter.ORIGINAL_SIZE,
                            Long.toString(rejection.sentBytes()).getBytes(UTF_8));
        }
        return record;
    }

    private static String source(PendingRecord<?> pending) {
        return pending.fetch().input().name() + "/" + pending.fetch().partition() + "/" + pending.offset();
    }

    private void notePublished(PendingRecord<RejectedRecord> letter) {
        metrics.deadLettered(letter.content().subject());
        if (notice.isDue()) {
            LOG.warn(
                    "Record {} is a dead letter ({}). `playlog dead-letters list` shows them all.",
                    source(letter),
                    letter.content().subject());
        }
    }

    private void noteStall(Throwable failure) {
        stalled = true;
        if (warning.isDue()) {
            LOG.warn(
                    "Cannot publish to {} ({}). Commits wait for it. If the topic is missing, run `playlog schema`.",
                    kafka.name(Topic.DEAD_LETTERS),
                    FailureException.rootMessage(failure));
        }
    }

    public static @Nullable Throwable failureOf(Future<RecordMetadata> send) {
        try {
            send.get();
            return null;
        } catch (ExecutionException e) {
            return e.getCause();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
