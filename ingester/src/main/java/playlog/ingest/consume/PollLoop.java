package playlog.ingest.consume;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.ingest.IngestMetrics;
import playlog.ingest.durability.StoredRowsCheck;
import playlog.ingest.offsets.AssignedPartitions;
import playlog.ingest.offsets.GroupKeyspace;
import playlog.ingest.offsets.OffsetCommitter;
import playlog.ingest.offsets.PartitionState;
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/**
 * The one thread that owns the consumer. It never stops polling, so the group keeps this member through any outage.
 * Backpressure pauses partitions instead.
 */
public final class PollLoop {
    private static final Logger LOG = LoggerFactory.getLogger(PollLoop.class);
    private static final Duration BUSY_POLL = Duration.ofMillis(10);
    private static final Duration IDLE_POLL = Duration.ofMillis(500);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(12);
    private static final Duration LEAVE_LIMIT = Duration.ofSeconds(3);

    /** A partition that returns fewer records than this is not far behind, so its lag is not asked for. */
    private static final int LARGE_FETCH = 200;

    private final ByteLimitedDeserializer quota = new ByteLimitedDeserializer();
    private final BacklogRoundRobin<TopicPartition> roundRobin = new BacklogRoundRobin<>();
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<String, Topic> topics;
    private final AssignedPartitions assigned;
    private final StoredRowsCheck storedRows;
    private final OffsetCommitter committer;
    private final GroupKeyspace keyspace;
    private final IngestMetrics metrics;
    private boolean groupChecked;
    private boolean behind;
    private volatile boolean stopping;

    public PollLoop(
            KafkaOptions kafka, GroupKeyspace keyspace, StoredRowsCheck.Storage storage, IngestMetrics metrics) {
        this.keyspace = keyspace;
        this.metrics = metrics;
        consumer = kafka.consumer(ConsumerDefaults.of(kafka, keyspace.clientId()), quota, quota);
        topics = Topic.inputs().stream().collect(toMap(kafka::name, topic -> topic));
        assigned = new AssignedPartitions(consumer, topics, metrics);
        storedRows = new StoredRowsCheck(assigned, storage);
        committer = new OffsetCommitter(consumer, assigned, storedRows, keyspace.name());
        metrics.watch(consumer);
    }

    public Collection<PartitionState> claims() {
        return assigned.all();
    }

    /**
     * One item for each poll. Nothing is buffered, so the subscriber always runs on the poll thread, where it must add
     * each fetch's span to its claim.
     */
    public Flux<PolledRecords> poll() {
        return Flux.create(
                sink -> {
                    sink.onCancel(this::stop);
                    new Thread(() -> run(sink), "poll").start();
                },
                FluxSink.OverflowStrategy.ERROR);
    }

    /** Stops reading. The flux completes once what was read is finished and committed, or the time for that is up. */
    public void stop() {
        stopping = true;
    }

    private void run(FluxSink<PolledRecords> sink) {
        try {
            consumer.subscribe(topics.keySet(), new Rebalances());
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
        }
        committer.advance();
    }

    private void pollOnce(FluxSink<PolledRecords> sink) {
        boolean demand = sink.requestedFromDownstream() > 0;
        boolean wanted = demand && !stopping;
        boolean starting = assigned.awaitsStart();
        pauseOnly(wanted);
        quota.renew();
        try {
            ConsumerRecords<byte[], byte[]> records =
                    consumer.poll(wanted && !starting && isDrained() ? IDLE_POLL : BUSY_POLL);
            List<PolledRecords.Fetch> fetches = fetches(records);
            boolean stillBehind = roundRobin.anyBehind() && !stopping;
            if (!fetches.isEmpty() || (demand && behind && !stillBehind)) {
                behind = stillBehind;
                sink.next(new PolledRecords(fetches, behind));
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

    private void startAssigned() {
        // An ingester that started at the same moment shows only now, once both are members.
        if (!groupChecked) {
            keyspace.requireOurs();
            groupChecked = true;
        }
        assigned.startAssigned(storedRows.newestNodeStart());
    }

    /** Recomputed before every poll, because a rebalance forgets pauses. */
    private void pauseOnly(boolean wanted) {
        Set<TopicPartition> owned =
                assigned.all().stream().map(PartitionState::partition).collect(toSet());
        Set<TopicPartition> waiting = wanted ? roundRobin.waiting(owned, System.nanoTime()) : owned;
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

    /** The next offsets also step over transaction markers and compacted gaps, where a partition returns no record. */
    private List<PolledRecords.Fetch> fetches(ConsumerRecords<byte[], byte[]> records) {
        List<PolledRecords.Fetch> fetches = new ArrayList<>();
        records.nextOffsets().forEach((partition, next) -> {
            PolledRecords.Fetch fetch =
                    new PolledRecords.Fetch(assigned.of(partition), records.records(partition), next);
            fetches.add(fetch);
            if (fetch.claim().topic() == Topic.PLAYS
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
