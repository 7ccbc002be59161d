package playlog.ingest;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.ingest.buffer.Lanes;
import playlog.ingest.consume.PollLoop;
import playlog.ingest.decode.DecodedRecords;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.decode.RecordDecoder;
import playlog.ingest.write.Writer;
import reactor.core.Disposable;

/** The pipeline from Kafka to Cassandra. */
record IngestPipeline(PollLoop kafka, RecordDecoder decoder, Lanes coalescer, Writer writer, int batchesAtOnce) {
    private static final Logger LOG = LoggerFactory.getLogger(IngestPipeline.class);

    /** Runs until the calling thread is interrupted, then drains. */
    void run() {
        CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
        Disposable pipeline = kafka.poll()
                .doOnComplete(() -> stopped.complete(null))
                .map(decoder::decode)
                .transform(coalescer::coalesce)
                .flatMap(writer::write, batchesAtOnce)
                .subscribe(this::finish, stopped::completeExceptionally);
        try {
            await(stopped);
        } finally {
            pipeline.dispose();
        }
    }

    /** Lets the poll loop commit past the batch's records, and read more in their place. */
    private void finish(DecodedRecords batch) {
        for (PendingRecord<?> entry : batch.entries()) {
            entry.span().finishOne();
        }
        coalescer.release(batch);
    }

    private void await(CompletableFuture<@Nullable Void> stopped) {
        try {
            stopped.get();
        } catch (InterruptedException e) {
            LOG.info("Stopping: writing and committing what has been read.");
            kafka.stop();
            await(stopped);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException || e.getCause() instanceof FailureException
                    ? (RuntimeException) e.getCause()
                    : new IllegalStateException("The pipeline failed", e);
        }
    }
}
