package playlog.load.verify;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import playlog.cli.StatusLine;
import playlog.load.drive.ApiClient;
import playlog.load.report.NumberFormats;
import playlog.load.workload.Workload;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads every user of some workloads back through the API, and compares every field of every play. */
public final class Verifier {
    private static final int CONCURRENT_USERS = 16;

    private Verifier() {}

    public static VerificationResult verify(List<Workload> workloads, ApiClient api, StatusLine progress)
            throws InterruptedException {
        long events = workloads.stream().mapToLong(Workload::events).sum();
        VerificationResult verification = new VerificationResult(events);
        Runnable showProgress = () -> progress.show(() -> {
            long same = verification.count(VerificationResult.Kind.SAME);
            return "Verifying  %s plays (%d%%)".formatted(NumberFormats.count(same), 100 * same / events);
        });
        Optional<Throwable> failure = ApiClient.await(Flux.fromIterable(workloads)
                .concatMap(workload ->
                        Flux.range(0, workload.users()).map(user -> compare(workload, user, api, verification)))
                // Failures become values: Reactor would log all but the first of several concurrent errors as dropped.
                .flatMap(
                        pages -> pages.doOnNext(_ -> showProgress.run())
                                .then(Mono.<Throwable>empty())
                                .onErrorResume(Mono::just),
                        CONCURRENT_USERS)
                .next()
                .singleOptional());
        if (failure.isPresent()) {
            throw Exceptions.propagate(failure.get());
        }
        return verification;
    }

    private static Flux<ApiClient.Page> compare(
            Workload workload, int user, ApiClient api, VerificationResult verification) {
        UUID userId = workload.userId(user);
        HistoryDiff diff = new HistoryDiff(userId, workload.history(user), verification);
        return api.history(userId)
                .doOnNext(page -> page.plays().forEach(diff::accept))
                .doOnComplete(diff::finish);
    }
}
