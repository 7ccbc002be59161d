package playlog.ingest.consume;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.ingest.IngestMetrics;
import playlog.ingest.Input;
import playlog.ingest.durability.StoredRowsCheck;
import playlog.ingest.offsets.AssignedPartitions;
import playlog.ingest.offsets.GroupKeyspace;
import playlog.ingest.offsets.OffsetCommitter;
import playlog.ingest.offsets.PartitionState;
import playlog.kafka.Topic;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/**
 * The poll thread, which owns the consumer and the offsets. It never stops polling, so the group keeps this member through any outage.
 * Backpressure pauses partitions instead.
 */
public final class PollLoop {
    private static final Logger LOG = LoggerFactory.getLogger(PollLoop.class);
    private static final Duration BUSY_POLL = Duration.ofMillis(10);
    private static final Duration IDLE_POLL = Duration.ofMillis(500);
    private static final Duration DEMAND_WAIT = Duration.ofMillis(100);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(12);
    private static final Duration LEAVE_LIMIT = Duration.ofSeconds(3);

    /** A partition that returns fewer records than this is not far behind, so its lag is not asked for. */
    private static final int LARGE_FETCH = 200;

    private final BacklogRoundRobin<TopicPartition> roundRobin = new BacklogRoundRobin<>();
    private final FetchPacer pacer = new FetchPacer(System.nanoTime());
    private final Semaphore demandSignal = new Semaphore(0);
    private final Consumer<byte[], byte[]> consumer;
    private final ByteLimitedDeserializer deserializer;
    private final List<Input> inputs;
    private final AssignedPartitions assigned;
    private final StoredRowsCheck storedRows;
    private final OffsetCommitter committer;
    private final Runnable groupCheck;
    private final Predicate<Input> isFull;
    private final IngestMetrics metrics;
    private boolean groupChecked;
    private boolean behind;
    private volatile boolean stopping;

    /**
     * @param deserializer the consumer's, for both keys and values
     * @param keyspace what each commit {@linkplain GroupKeyspace#name names}
     * @param groupCheck throws a failure if the group feeds another keyspace
     * @param isFull whether a topic's records have no room, and its partitions must pause
     */
    public PollLoop(
            Consumer<byte[], byte[]> consumer,
            ByteLimitedDeserializer deserializer,
            List<Input> inputs,
            String keyspace,
            Runnable groupCheck,
            Predicate<Input> isFull,
            StoredRowsCheck.Storage storage,
            IngestMetrics metrics) {
        this.consumer = consumer;
        this.deserializer = deserializer;
        this.inputs = inputs;
        this.groupCheck = groupCheck;
        this.isFull = isFull;
        this.metrics = metrics;
        assigned = new AssignedPartitions(consumer, inputs, metrics);
        storedRows = new StoredRowsCheck(assigned, storage);
        committer = new OffsetCommitter(consumer, assigned, storedRows, keyspace);
    }

    /** A live view, safe to read from any thread. */
    public Collection<PartitionState> partitions() {
        return assigned.all();
    }

    /** One item for each poll. Nothing is buffered, so the subscriber runs on the poll thread. */
    public Flux<PolledRecords> polls() {
        return Flux.create(
                sink -> {
                    sink.onCancel(this::stop).onRequest(_ -> demandSignal.release());
                    new Thread(() -> run(sink), "poll").start();
                },
                FluxSink.OverflowStrategy.ERROR);
    }

    /** Stops reading. The flux completes once what was read is finished and committed, or the time for that is up. */
    public void stop() {
        stopping = true;
    }

    private void run(FluxSink<PolledRecords> sink) {
        Disposable clockWatch = ClockWatch.onStepBack(consumer::wakeup);
        try {
            consumer.subscribe(inputs.stream().map(Input::name).toList(), new Rebalances());
            while (!stopping) {
                step(sink);
            }
            drain(sink);
            consumer.close(CloseOptions.timeout(LEAVE_LIMIT));
            sink.complete();
        } catch (FailureException refusal) {
            // Leaving hands the partitions back now, and not after the session timeout.
            consumer.close(CloseOptions.timeout(LEAVE_LIMIT));
            sink.error(refusal);
        } catch (RuntimeException e) {
            sink.error(e);
        } finally {
            clockWatch.dispose();
        }
    }

    private void drain(FluxSink<PolledRecords> sink) {
        Instant deadline = Instant.now().plus(DRAIN_LIMIT);
        while (!isDrained() && !sink.isCancelled() && Instant.now().isBefore(deadline)) {
            step(sink);
        }
        committer.commitNow();
        if (!isDrained()) {
            LOG.warn("Stopping with records unwritten. They are uncommitted, so the next ingester will write them.");
        }
    }

    private void step(FluxSink<PolledRecords> sink) {
        try {
            pollOnce(sink);
        } catch (TimeoutException | UnreachableException e) {
            LOG.debug("Kafka is away, which the lag monitor reports.", e);
        } catch (WakeupException _) {
            LOG.warn("This machine's clock has stepped back.");
        }
        assigned.rewindWronglyMapped();
        committer.advance();
    }

    private void pollOnce(FluxSink<PolledRecords> sink) {
        boolean demand = awaitDemand(sink);
        boolean wanted = demand && !stopping;
        boolean starting = assigned.awaitsStart();
        pauseOnly(wanted);
        deserializer.renew();
        try {
            ConsumerRecords<byte[], byte[]> records =
                    consumer.poll(wanted && !starting && isDrained() ? IDLE_POLL : BUSY_POLL);
            List<PolledRecords.Fetch> fetches = fetches(records);
            boolean stillBehind = roundRobin.anyBehind() && !stopping;
            if (!fetches.isEmpty() || (demand && behind && !stillBehind)) {
                behind = stillBehind;
                sink.next(new PolledRecords(fetches, behind));
            }
            long wait = pacer.waitAfter(records.count(), System.nanoTime());
            if (wait > 0 && wanted && !stillBehind) {
                LockSupport.parkNanos(wait);
            }
        } catch (NoOffsetForPartitionException e) {
            LOG.debug("A new partition, which starts below.", e);
        } catch (OffsetOutOfRangeException e) {
            assigned.recover(e);
        }
        if (assigned.awaitsStart()) {
            startAssigned();
        }
    }

    /** The write thread takes a poll within moments, which is not worth pausing the partitions for. */
    private boolean awaitDemand(FluxSink<PolledRecords> sink) {
        demandSignal.drainPermits();
        return sink.requestedFromDownstream() > 0
                || (Uninterruptibles.tryAcquireUninterruptibly(demandSignal, DEMAND_WAIT)
                        && sink.requestedFromDownstream() > 0);
    }

    private void startAssigned() {
        // An ingester that started at the same moment shows only now, once both are members.
        if (!groupChecked) {
            groupCheck.run();
            groupChecked = true;
        }
        assigned.startAssigned(storedRows.newestNodeStart());
    }

    /** Recomputed before every poll, because a rebalance forgets pauses. */
    private void pauseOnly(boolean wanted) {
        Set<TopicPartition> owned =
                assigned.all().stream().map(PartitionState::partition).collect(toSet());
        Set<TopicPartition> waiting = assigned.all().stream()
                .filter(state -> !wanted || mustPause(state.input()))
                .map(PartitionState::partition)
                .collect(toCollection(HashSet::new));
        if (wanted && inputs.stream().anyMatch(input -> input.kind() == Topic.PLAYS && !mustPause(input))) {
            waiting.addAll(roundRobin.waiting(Sets.difference(owned, waiting), System.nanoTime()));
        }
        Set<TopicPartition> paused = consumer.paused();
        List<TopicPartition> toPause = waiting.stream()
                .filter(partition -> !paused.contains(partition))
                .toList();
        List<TopicPartition> toResume = paused.stream()
                .filter(partition -> owned.contains(partition) && !waiting.contains(partition))
                .toList();
        if (!toPause.isEmpty()) {
            consumer.pause(toPause);
        }
        if (!toResume.isEmpty()) {
            consumer.resume(toResume);
        }
        metrics.paused(waiting.size());
    }

    private boolean mustPause(Input input) {
        return isFull.test(input) || input.hasWrongMapping();
    }

    /** The next offsets also step over transaction markers and compacted gaps, where a partition returns no record. */
    private List<PolledRecords.Fetch> fetches(ConsumerRecords<byte[], byte[]> records) {
        List<PolledRecords.Fetch> fetches = new ArrayList<>();
        records.nextOffsets().forEach((partition, next) -> {
            PolledRecords.Fetch fetch =
                    new PolledRecords.Fetch(assigned.of(partition), records.records(partition), next);
            fetches.add(fetch);
            if (fetch.partition().input().kind() == Topic.PLAYS
                    && (fetch.records().size() >= LARGE_FETCH || roundRobin.hasTurn(partition))) {
                roundRobin.read(
                        partition,
                        fetch.records().size(),
                        consumer.currentLag(partition).orElse(0),
                        System.nanoTime());
            }
        });
        return fetches;
    }

    private boolean isDrained() {
        return assigned.all().stream().allMatch(PartitionState::isDrained);
    }

    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            assigned.assign(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            committer.commitNow();
            assigned.release(partitions);
        }

        /** Another member may own these already, so nothing is committed. */
        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            assigned.release(partitions);
        }
    }
}
