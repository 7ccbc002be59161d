package playlog.ingest.decode;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cassandra.plays.EncodedPlay;
import playlog.cassandra.plays.Retention;
import playlog.cli.FailureException;
import playlog.ingest.IngestMetrics;
import playlog.ingest.buffer.PagedRowBuffer;
import playlog.ingest.deadletter.RejectedRecord;
import playlog.ingest.offsets.PendingFetch;
import playlog.ingest.source.Source;
import playlog.ingest.source.SourceReader;
import playlog.ingest.write.RecordWriter;
import playlog.runtime.LogThrottle;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Makes a source's record a play or a rejection. Its write time depends on the play alone, so any order will do. */
public final class SourceDecoder implements RecordWriter<UnknownSchema> {
    private static final Logger LOG = LoggerFactory.getLogger(SourceDecoder.class);

    private final Retention retention;
    private final IngestMetrics metrics;
    private final LogThrottle warning = new LogThrottle();

    public SourceDecoder(Retention retention, IngestMetrics metrics) {
        this.retention = retention;
        this.metrics = metrics;
    }

    /** For lag and freshness. A producer sets the record's time, which may be missing or ahead. */
    static long sentAt(ConsumerRecord<?, ?> record, Instant now) {
        return record.timestamp() <= 0 ? now.toEpochMilli() : Math.min(record.timestamp(), now.toEpochMilli());
    }

    /** Null if the record needs no write. For the poll thread. */
    @Nullable
    PendingRecord<?> decode(Source source, ConsumerRecord<byte[], byte[]> record, PendingFetch fetch, Instant now) {
        return pending(source, record, source.reader().read(record, now), fetch, now);
    }

    /** Fetches the records' schemas on a thread that may block, for as long as that takes, and emits them decoded. */
    @Override
    public Flux<PendingRecord<?>> write(List<PendingRecord<UnknownSchema>> records) {
        AtomicBoolean stalled = records.getFirst().content().source().awaitsRegistry();
        Queue<PendingRecord<UnknownSchema>> waiting = new ArrayDeque<>(records);
        return Flux.<PendingRecord<?>>create(decoded -> {
                    for (; !waiting.isEmpty(); waiting.remove()) {
                        decodeFetchingSchema(waiting.element(), decoded::next);
                    }
                    decoded.complete();
                })
                .subscribeOn(Schedulers.boundedElastic())
                .retryWhen(Retry.fixedDelay(Long.MAX_VALUE, Duration.ofSeconds(1))
                        .filter(FailureException.class::isInstance)
                        .doBeforeRetry(signal -> noteStall(stalled, signal.failure())))
                .doOnComplete(() -> {
                    if (stalled.getAndSet(false)) {
                        LOG.info("No record waits for the schema registry any more.");
                    }
                });
    }

    private void decodeFetchingSchema(PendingRecord<UnknownSchema> waiting, Consumer<PendingRecord<?>> decoded) {
        if (waiting.fetch().isAbandoned()) {
            return;
        }
        Source source = waiting.content().source();
        ConsumerRecord<byte[], byte[]> record = waiting.content().record();
        Instant now = Instant.now();
        PendingRecord<?> result =
                pending(source, record, source.reader().readFetchingSchema(record, now), waiting.fetch(), now);
        if (result != null) {
            decoded.accept(result);
        }
    }

    private @Nullable PendingRecord<?> pending(
            Source source,
            ConsumerRecord<byte[], byte[]> record,
            SourceReader.Result result,
            PendingFetch fetch,
            Instant now) {
        source.check().count(result);
        long sentAt = sentAt(record, now);
        if (source.check().hasFailed()) {
            // Never completed, so no commit passes it before the poll loop goes back.
            fetch.expect(1);
        } else if (result instanceof SourceReader.Mapped mapped) {
            if (!retention.isOver(mapped.play().timestamp(), now)) {
                EncodedPlay row = EncodedPlay.of(mapped.play(), false, WriteTimestamps.ofSourcePlay(mapped.play()));
                return new PendingRecord<>(
                        fetch, record.offset(), sentAt, row.writeTime(), PagedRowBuffer.heapBytes(row), row);
            }
            metrics.expired();
        } else if (result instanceof SourceReader.Rejected rejected) {
            RejectedRecord letter = RejectedRecord.of(
                    record, rejected.reason().subject(), rejected.reason().getMessage());
            return new PendingRecord<>(
                    fetch, record.offset(), sentAt, 0, RecordDecoder.EVENT_HEAP_BYTES + letter.heapBytes(), letter);
        } else if (result == SourceReader.Unmapped.SCHEMA_UNKNOWN) {
            // A header can be a view of the whole fetch, so the record is kept as a dead letter would be.
            RejectedRecord copy = RejectedRecord.of(record, "", "");
            return new PendingRecord<>(
                    fetch,
                    record.offset(),
                    sentAt,
                    0,
                    RecordDecoder.EVENT_HEAP_BYTES + copy.heapBytes(),
                    new UnknownSchema(source, withHeaders(record, copy.headers())));
        } else {
            metrics.passedOver(fetch.input());
        }
        return null;
    }

    private static ConsumerRecord<byte[], byte[]> withHeaders(
            ConsumerRecord<byte[], byte[]> record, List<Header> headers) {
        return new ConsumerRecord<>(
                record.topic(),
                record.partition(),
                record.offset(),
                record.timestamp(),
                record.timestampType(),
                record.serializedKeySize(),
                record.serializedValueSize(),
                record.key(),
                record.value(),
                new RecordHeaders(headers),
                record.leaderEpoch());
    }

    private void noteStall(AtomicBoolean stalled, Throwable failure) {
        stalled.set(true);
        if (warning.isDue()) {
            LOG.warn("{} Records with an unknown schema wait; still trying.", failure.getMessage());
        }
    }
}
