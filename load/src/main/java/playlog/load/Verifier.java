package playlog.load;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import playlog.service.StatusLine;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads every user of some workloads back through the API, and compares every field of every play. */
final class Verifier {
    private static final int USERS_AT_ONCE = 16;

    private Verifier() {}

    static Findings verify(List<Workload> workloads, Api api, StatusLine progress) throws InterruptedException {
        long events = workloads.stream().mapToLong(Workload::events).sum();
        Findings findings = new Findings(events);
        Runnable showProgress = () -> progress.show(() -> {
            long same = findings.count(Findings.Kind.SAME);
            return "Verifying  %s plays (%d%%)".formatted(Figures.count(same), 100 * same / events);
        });
        Optional<Throwable> failure = Api.await(Flux.fromIterable(workloads)
                .concatMap(
                        workload -> Flux.range(0, workload.users()).map(user -> compare(workload, user, api, findings)))
                // As values, failures that come together end the check once. As errors, all but one would be logged.
                .flatMap(
                        pages -> pages.doOnNext(page -> showProgress.run())
                                .then(Mono.<Throwable>empty())
                                .onErrorResume(Mono::just),
                        USERS_AT_ONCE)
                .next()
                .singleOptional());
        if (failure.isPresent()) {
            throw Exceptions.propagate(failure.get());
        }
        return findings;
    }

    private static Flux<Api.Page> compare(Workload workload, int user, Api api, Findings findings) {
        UUID userId = workload.userId(user);
        Comparison comparison = new Comparison(userId, workload.history(user), findings);
        return api.history(userId)
                .doOnNext(page -> page.plays().forEach(comparison::accept))
                .doOnComplete(comparison::finish);
    }
}
