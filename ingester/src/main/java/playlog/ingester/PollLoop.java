package playlog.ingester;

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
import playlog.kafka.KafkaOptions;
import playlog.kafka.Topic;
import playlog.service.FailureException;
import playlog.service.UnreachableException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/**
 * The one thread that owns the consumer. It never stops polling, so the group keeps this member through any outage.
 * Backpressure pauses partitions instead.
 */
final class PollLoop {
    private static final Logger LOG = LoggerFactory.getLogger(PollLoop.class);
    private static final Duration BUSY_POLL = Duration.ofMillis(10);
    private static final Duration IDLE_POLL = Duration.ofMillis(500);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(12);
    private static final Duration LEAVE_LIMIT = Duration.ofSeconds(3);

    /** A partition that returns fewer records than this is not far behind, so its lag is not asked for. */
    private static final int LARGE_FETCH = 200;

    private final PollQuota quota = new PollQuota();
    private final Turns<TopicPartition> turns = new Turns<>();
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<String, Topic> topics;
    private final Claims claims;
    private final StoredRowsCheck storedRows;
    private final OffsetCommitter committer;
    private final GroupKeyspace keyspace;
    private final IngestMetrics metrics;
    private boolean groupChecked;
    private boolean behind;
    private volatile boolean stopping;

    PollLoop(KafkaOptions kafka, GroupKeyspace keyspace, StoredRowsCheck.Storage storage, IngestMetrics metrics) {
        this.keyspace = keyspace;
        this.metrics = metrics;
        consumer = kafka.consumer(ConsumerTuning.of(kafka, keyspace.clientId()), quota, quota);
        topics = Topic.inputs().stream().collect(toMap(kafka::name, topic -> topic));
        claims = new Claims(consumer, topics, metrics);
        storedRows = new StoredRowsCheck(claims, storage);
        committer = new OffsetCommitter(consumer, claims, storedRows, keyspace.name());
        metrics.watch(consumer);
    }

    Collection<Claim> claims() {
        return claims.all();
    }

    /**
     * One item for each poll. Nothing is buffered, so the subscriber always runs on the poll thread, where it must add
     * each fetch's span to its claim.
     */
    Flux<Poll> poll() {
        return Flux.create(
                sink -> {
                    sink.onCancel(this::stop);
                    new Thread(() -> run(sink), "poll").start();
                },
                FluxSink.OverflowStrategy.ERROR);
    }

    /** Stops reading. The flux completes once what was read is finished and committed, or the time for that is up. */
    void stop() {
        stopping = true;
    }

    private void run(FluxSink<Poll> sink) {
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

    private void drain(FluxSink<Poll> sink) {
        Instant deadline = Instant.now().plus(DRAIN_LIMIT);
        while (!isDrained() && !sink.isCancelled() && Instant.now().isBefore(deadline)) {
            step(sink);
        }
        committer.commitNow();
        if (!isDrained()) {
            LOG.warn("Stopping with records unwritten. They are uncommitted, so the next ingester will write them.");
        }
    }

    private void step(FluxSink<Poll> sink) {
        try {
            pollOnce(sink);
        } catch (TimeoutException | UnreachableException e) {
            LOG.debug("Kafka is away, which the lag monitor reports.", e);
        }
        committer.advance();
    }

    private void pollOnce(FluxSink<Poll> sink) {
        boolean demand = sink.requestedFromDownstream() > 0;
        boolean wanted = demand && !stopping;
        boolean starting = claims.awaitsStart();
        pauseOnly(wanted);
        quota.renew();
        try {
            ConsumerRecords<byte[], byte[]> records =
                    consumer.poll(wanted && !starting && isDrained() ? IDLE_POLL : BUSY_POLL);
            List<Poll.Fetch> fetches = fetches(records);
            boolean stillBehind = turns.anyBehind() && !stopping;
            if (!fetches.isEmpty() || (demand && behind && !stillBehind)) {
                behind = stillBehind;
                sink.next(new Poll(fetches, behind));
            }
        } catch (NoOffsetForPartitionException e) {
            LOG.debug("A new partition, which starts below.", e);
        } catch (OffsetOutOfRangeException e) {
            claims.recover(e);
        }
        if (claims.awaitsStart()) {
            startAssigned();
        }
    }

    private void startAssigned() {
        // An ingester that started at the same moment shows only now, once both are members.
        if (!groupChecked) {
            keyspace.requireOurs();
            groupChecked = true;
        }
        claims.startAssigned(storedRows.newestNodeStart());
    }

    /** Recomputed before every poll, because a rebalance forgets pauses. */
    private void pauseOnly(boolean wanted) {
        Set<TopicPartition> owned = claims.all().stream().map(Claim::partition).collect(toSet());
        Set<TopicPartition> waiting = wanted ? turns.waiting(owned, System.nanoTime()) : owned;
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
    private List<Poll.Fetch> fetches(ConsumerRecords<byte[], byte[]> records) {
        List<Poll.Fetch> fetches = new ArrayList<>();
        records.nextOffsets().forEach((partition, next) -> {
            Poll.Fetch fetch = new Poll.Fetch(claims.of(partition), records.records(partition), next);
            fetches.add(fetch);
            if (fetch.claim().topic() == Topic.PLAYS
                    && (fetch.records().size() >= LARGE_FETCH || turns.hasTurn(partition))) {
                turns.read(
                        partition,
                        fetch.records().size(),
                        consumer.currentLag(partition).orElse(0),
                        System.nanoTime());
            }
        });
        return fetches;
    }

    private boolean isDrained() {
        return claims.all().stream().allMatch(Claim::isDrained);
    }

    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            claims.assign(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            committer.commitNow();
            claims.release(partitions);
        }

        /** Another member may own these already, so nothing is committed. */
        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            claims.release(partitions);
        }
    }
}
