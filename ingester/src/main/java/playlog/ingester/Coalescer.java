package playlog.ingester;

import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import playlog.event.CatalogEvent;
import playlog.event.Event;
import playlog.store.PlayRow;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/**
 * Holds decoded entries until the writer asks for a batch, and asks for another poll only while it has room. Plays of one
 * month bucket gather in the meantime, which is what makes a backlog cheap to write.
 */
final class Coalescer {
    /** The share of the capacity at which writing a backlog starts. From there on, reading and writing overlap. */
    private static final double GATHER_UNTIL = 0.75;

    private final Executor serial = new SerialExecutor();
    private final PlayLane plays;
    private final SerialLane<Event> users = new SerialLane<>();
    private final SerialLane<CatalogEvent> catalog = new SerialLane<>();
    private final SerialLane<Rejection> rejected = new SerialLane<>();
    private final Capacity capacity;
    private boolean behind;

    private Runnable advance = () -> {};

    Coalescer(Capacity capacity, int maxRequests) {
        plays = new PlayLane(maxRequests);
        this.capacity = capacity;
    }

    /** Batches, each formed as late as demand allows. Each must come back to {@link #release}. */
    Flux<Batch> coalesce(Flux<Decoder.Decoded> polls) {
        return Flux.create(batches -> {
            Intake intake = new Intake(batches);
            advance = intake::advance;
            batches.onRequest(count -> serial.execute(advance)).onCancel(intake);
            polls.subscribe(intake);
        });
    }

    void release(Batch batch) {
        serial.execute(() -> {
            capacity.writeEnded(batch.heapBytes(), System.nanoTime());
            if (batch instanceof Batch.Plays rows) {
                plays.finished(rows.entries());
            } else if (batch instanceof Batch.Users) {
                users.finished();
            } else if (batch instanceof Batch.Catalog) {
                catalog.finished();
            } else if (batch instanceof Batch.Rejected) {
                rejected.finished();
            }
            advance.run();
        });
    }

    private void add(Decoder.Decoded poll) {
        behind = poll.behind();
        for (Batch batch : List.of(poll.plays(), poll.users(), poll.catalog(), poll.rejected())) {
            capacity.hold(batch.heapBytes());
        }
        plays.addAll(poll.plays().entries());
        users.addAll(poll.users().entries());
        catalog.addAll(poll.catalog().entries());
        rejected.addAll(poll.rejected().entries());
    }

    private @Nullable Batch take() {
        if (users.isReady()) {
            return new Batch.Users(users.take());
        }
        if (catalog.isReady()) {
            return new Batch.Catalog(catalog.take());
        }
        if (rejected.isReady()) {
            return new Batch.Rejected(rejected.take());
        }
        List<Entry<PlayRow>> rows = plays.take(behind && usage() < GATHER_UNTIL);
        return rows == null ? null : new Batch.Plays(rows);
    }

    private boolean wantsMore() {
        return usage() < 1 && !plays.isAmple();
    }

    private double usage() {
        return capacity.usage(plays.gapBytes());
    }

    private final class Intake extends BaseSubscriber<Decoder.Decoded> {
        private final FluxSink<Batch> batches;
        private boolean pollRequested = true;

        Intake(FluxSink<Batch> batches) {
            this.batches = batches;
        }

        void advance() {
            Batch batch;
            while (batches.requestedFromDownstream() > 0 && (batch = take()) != null) {
                capacity.writeBegan(System.nanoTime());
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
        protected void hookOnNext(Decoder.Decoded poll) {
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
