package playlog.load.drive;

import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import playlog.load.LoadMetrics;
import playlog.load.measure.LatencyRecorder;
import playlog.load.workload.Workload;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Open-loop read traffic on a thread of its own: one profile (Q8) to every four first pages of plays (Q9). */
public final class ReadTraffic {
    private static final int PROFILE_ONE_IN = 5;

    private final ApiClient api;
    private final LoadMetrics metrics;
    private final long rate;

    public ReadTraffic(ApiClient api, LoadMetrics metrics, long rate) {
        this.api = api;
        this.metrics = metrics;
        this.rate = rate;
    }

    boolean enabled() {
        return rate > 0;
    }

    /**
     * Reads while {@code publishing} is true, and completes when every read has finished.
     *
     * @param profiles how many of the workload's users have a profile
     * @param sent how many events are published, so that only users with plays are read
     */
    Mono<Void> during(BooleanSupplier publishing, Workload workload, int profiles, LongSupplier sent) {
        SplittableRandom random = new SplittableRandom(workload.events());
        return Flux.<Mono<?>>create(reads -> {
                    OpenLoopPacer pacer = new OpenLoopPacer(rate);
                    try {
                        for (long index = 0; enabled() && publishing.getAsBoolean(); index++) {
                            long due = pacer.await(index);
                            if (index % PROFILE_ONE_IN == 0) {
                                reads.next(timed(
                                        api.profile(workload.userId(random.nextInt(profiles))),
                                        metrics.profileReads(),
                                        due));
                            } else {
                                UUID userId = workload.event(random.nextLong(Math.max(1, sent.getAsLong())))
                                        .userId();
                                reads.next(timed(api.firstPage(userId), metrics.historyReads(), due));
                            }
                        }
                    } catch (InterruptedException cancelled) {
                        Thread.currentThread().interrupt();
                    }
                    reads.complete();
                })
                .subscribeOn(Schedulers.boundedElastic(), false)
                .flatMap(read -> read, Integer.MAX_VALUE)
                .then();
    }

    private Mono<?> timed(Mono<byte[]> read, LatencyRecorder latency, long due) {
        return read.doOnNext(_ -> latency.recordSince(due))
                .doOnError(_ -> metrics.readErrors().increment())
                .onErrorComplete();
    }
}
