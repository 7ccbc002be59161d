package playlog.ingest.buffer;

import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.deadletter.RejectedRecord;
import playlog.ingest.decode.DecodedRecords;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.decode.RecordDecoder;
import playlog.ingest.write.SerialExecutor;
import playlog.model.CatalogEvent;
import playlog.model.Event;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/**
 * Holds decoded entries until the writer asks for a batch, and asks for another poll only while it has room. Plays of one
 * month bucket gather in the meantime, which is what makes a backlog cheap to write.
 */
public final class Lanes {
    /** The share of the capacity at which writing a backlog starts. From there on, reading and writing overlap. */
    private static final double GATHER_UNTIL = 0.75;

    private final Executor serial = new SerialExecutor();
    private final PlayLane plays;
    private final OrderedLane<Event> users = new OrderedLane<>();
    private final OrderedLane<CatalogEvent> catalog = new OrderedLane<>();
    private final OrderedLane<RejectedRecord> rejected = new OrderedLane<>();
    private final BufferBudget budget;
    private boolean behind;

    private Runnable advance = () -> {};

    public Lanes(BufferBudget budget, int maxRequests) {
        plays = new PlayLane(maxRequests);
        this.budget = budget;
    }

    /** Batches, each formed as late as demand allows. Each must come back to {@link #release}. */
    public Flux<DecodedRecords> coalesce(Flux<RecordDecoder.Decoded> polls) {
        return Flux.create(batches -> {
            Intake intake = new Intake(batches);
            advance = intake::advance;
            batches.onRequest(count -> serial.execute(advance)).onCancel(intake);
            polls.subscribe(intake);
        });
    }

    public void release(DecodedRecords batch) {
        serial.execute(() -> {
            budget.writeEnded(batch.heapBytes(), System.nanoTime());
            if (batch instanceof DecodedRecords.Plays rows) {
                plays.finished(rows.entries());
            } else if (batch instanceof DecodedRecords.Users) {
                users.finished();
            } else if (batch instanceof DecodedRecords.Catalog) {
                catalog.finished();
            } else if (batch instanceof DecodedRecords.Rejected) {
                rejected.finished();
            }
            advance.run();
        });
    }

    private void add(RecordDecoder.Decoded poll) {
        behind = poll.behind();
        for (DecodedRecords batch : List.of(poll.plays(), poll.users(), poll.catalog(), poll.rejected())) {
            budget.hold(batch.heapBytes());
        }
        plays.addAll(poll.plays().entries());
        users.addAll(poll.users().entries());
        catalog.addAll(poll.catalog().entries());
        rejected.addAll(poll.rejected().entries());
    }

    private @Nullable DecodedRecords take() {
        if (users.isReady()) {
            return new DecodedRecords.Users(users.take());
        }
        if (catalog.isReady()) {
            return new DecodedRecords.Catalog(catalog.take());
        }
        if (rejected.isReady()) {
            return new DecodedRecords.Rejected(rejected.take());
        }
        List<PendingRecord<EncodedPlay>> rows = plays.take(behind && usage() < GATHER_UNTIL);
        return rows == null ? null : new DecodedRecords.Plays(rows);
    }

    private boolean wantsMore() {
        return usage() < 1 && !plays.isAmple();
    }

    private double usage() {
        return budget.usage(plays.gapBytes());
    }

    private final class Intake extends BaseSubscriber<RecordDecoder.Decoded> {
        private final FluxSink<DecodedRecords> batches;
        private boolean pollRequested = true;

        Intake(FluxSink<DecodedRecords> batches) {
            this.batches = batches;
        }

        void advance() {
            DecodedRecords batch;
            while (batches.requestedFromDownstream() > 0 && (batch = take()) != null) {
                budget.writeBegan(System.nanoTime());
                batches.next(batch);
            }
            if (!pollRequested && wantsMore()) {
                pollRequested = true;
                request(1);
            }
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            request(1);
        }

        @Override
        protected void hookOnNext(RecordDecoder.Decoded poll) {
            serial.execute(() -> {
                pollRequested = false;
                add(poll);
                advance();
            });
        }

        @Override
        protected void hookOnComplete() {
            batches.complete();
        }

        @Override
        protected void hookOnError(Throwable failure) {
            batches.error(failure);
        }
    }
}
