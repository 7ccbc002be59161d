package playlog.ingest.buffer;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import playlog.cassandra.plays.EncodedPlay;
import playlog.ingest.deadletter.RefusedRow;
import playlog.ingest.deadletter.Rejection;
import playlog.ingest.decode.DecodedPoll;
import playlog.ingest.decode.PendingRecord;
import playlog.ingest.write.RecordWriter;
import playlog.ingest.write.Writers;
import playlog.kafka.Topic;
import playlog.model.CatalogEvent;
import playlog.model.Erase;
import playlog.model.User;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;

/**
 * Sorts records into lanes, each of which buffers and writes within its own share of memory. A full lane pauses only its
 * own topic. For the write thread, but for what says otherwise.
 */
public final class Lanes {
    /** Plays need a large buffer to gather by user and month. */
    private static final double PLAYS_SHARE = 0.75;

    /** Erases are slow to write and share the plays' topic, so many must fit before that pauses. */
    private static final double ERASES_SHARE = 0.10;

    /** Each of the five other lanes. */
    private static final double OTHER_SHARE = 0.03;

    private static final int BATCH_SIZE = 1_000;

    /** An erase is hundreds of mutations. */
    private static final int ERASES_PER_BATCH = 100;

    private final PlayBuffer plays;
    private final List<Lane<?>> lanes = new ArrayList<>();
    private final Scheduler writeThread;
    private final Sinks.Many<Lane.Batch<?>> due = Sinks.many().unicast().onBackpressureBuffer();
    private boolean behind;
    private volatile Set<Topic> fullTopics = Set.of();

    public Lanes(
            Writers writers, RecordWriter<Rejection> deadLetters, long bytes, int maxRequests, Scheduler writeThread) {
        this.writeThread = writeThread;
        plays = new PlayBuffer((long) (bytes * PLAYS_SHARE), maxRequests);
        long other = (long) (bytes * OTHER_SHARE);
        lanes.add(new Lane<>(Topic.PLAYS, EncodedPlay.class, plays, writers.plays()));
        lanes.add(new Lane<>(
                Topic.PLAYS,
                Erase.class,
                new OrderedBuffer<>((long) (bytes * ERASES_SHARE), ERASES_PER_BATCH),
                writers.erases()));
        lanes.add(new Lane<>(Topic.USERS, User.class, new OrderedBuffer<>(other, BATCH_SIZE), writers.profiles()));
        lanes.add(new Lane<>(
                Topic.CATALOG, CatalogEvent.class, new OrderedBuffer<>(other, BATCH_SIZE), writers.catalog()));
        for (Topic topic : Topic.inputs()) {
            lanes.add(new Lane<>(topic, Rejection.class, new OrderedBuffer<>(other, BATCH_SIZE), deadLetters));
        }
    }

    /** Buffers each poll, and emits each batch of records once it is written. It ends when the polls do. */
    public Flux<List<? extends PendingRecord<?>>> write(Flux<DecodedPoll> polls) {
        return due.asFlux()
                // Each buffer bounds its own batches in flight.
                .flatMap(this::write, Integer.MAX_VALUE)
                .takeUntilOther(polls.doOnNext(this::add).then());
    }

    /** Whether one of the topic's lanes is full. For any thread. */
    public boolean isFull(Topic topic) {
        return fullTopics.contains(topic);
    }

    /** For any thread. */
    public long heldBytes() {
        return lanes.stream().mapToLong(lane -> lane.buffer().heldBytes()).sum();
    }

    /** For any thread. */
    public long limitBytes() {
        return lanes.stream().mapToLong(lane -> lane.buffer().limitBytes()).sum();
    }

    private void add(DecodedPoll poll) {
        behind = poll.behind();
        poll.fetches().forEach(fetch -> fetch.records().forEach(this::add));
        startDueBatches();
    }

    private void add(PendingRecord<?> record) {
        for (Lane<?> lane : lanes) {
            if (lane.offer(record)) {
                return;
            }
        }
        throw new IllegalStateException("No lane takes a " + record.content().getClass());
    }

    private Mono<List<? extends PendingRecord<?>>> write(Lane.Batch<?> batch) {
        return batch.write().collectList().publishOn(writeThread).map(refused -> {
            // A refused row waits in a dead-letter lane, so that its batch need not.
            for (PendingRecord<RefusedRow> record : refused) {
                record.fetch().expect(1);
                add(record);
            }
            batch.release();
            startDueBatches();
            return batch.records();
        });
    }

    private void startDueBatches() {
        // While their topic is paused, plays would wait in vain for more.
        plays.expectMore(behind
                && lanes.stream()
                        .noneMatch(lane -> lane.topic() == Topic.PLAYS
                                && lane.buffer() != plays
                                && lane.buffer().isFull()));
        Set<Topic> full = EnumSet.noneOf(Topic.class);
        for (Lane<?> lane : lanes) {
            for (Lane.Batch<?> batch = lane.take(); batch != null; batch = lane.take()) {
                due.emitNext(batch, Sinks.EmitFailureHandler.FAIL_FAST);
            }
            if (lane.buffer().isFull()) {
                full.add(lane.topic());
            }
        }
        fullTopics = full;
    }
}
