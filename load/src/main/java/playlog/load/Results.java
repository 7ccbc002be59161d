package playlog.load;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import playlog.service.FailureException;

/** All that a run has found out, gathered as it goes, so that a run that fails midway can still be reported. */
final class Results {
    final Plan plan;
    final int tracks;
    final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    final List<Timeline.Tick> ticks = new ArrayList<>();

    /** One outcome or, in a ramp, the warm-up's and then each step's. */
    final List<Outcome> outcomes = new ArrayList<>();

    /** Null unless every play was read back. */
    @Nullable
    Findings findings;

    /** Why the run did not get to its end. */
    @Nullable
    FailureException failure;

    boolean interrupted;

    Results(Plan plan, int tracks) {
        this.plan = plan;
        this.tracks = tracks;
    }

    List<Outcome> rampSteps() {
        return plan.step() == null ? List.of() : outcomes.stream().skip(1).toList();
    }

    boolean held(Outcome step) {
        return step.keptFreshness(requireNonNull(plan.maxFreshness())) && step.readErrors() == 0;
    }

    /** The outcome that the summary is about: the only one, or the ramp's fastest step that held. */
    Optional<Outcome> headline() {
        return plan.step() == null
                ? outcomes.stream().findFirst()
                : rampSteps().stream().filter(this::held).max(Comparator.comparingLong(Outcome::rate));
    }

    /** The first reason why the run did not pass, as one line. */
    Optional<String> problem() {
        Duration bound = plan.maxFreshness();
        if (failure != null) {
            return Optional.of(failure.getMessage());
        }
        if (interrupted) {
            // A run that was to check something has not passed by being stopped.
            return plan.verify() || bound != null
                    ? Optional.of("Stopped before the checks were done.")
                    : Optional.empty();
        }
        if (findings != null && !findings.clean()) {
            return Optional.of("Verification failed: " + findings.faults() + ".");
        }
        int neverSeen = outcomes.stream().mapToInt(Outcome::neverSeen).sum();
        if (neverSeen > 0) {
            return Optional.of(
                    "The API lacks %d sampled plays that the ingesters are done with. Check that --api-url serves their keyspace, and see `playlog dead-letters list`."
                            .formatted(neverSeen));
        }
        if (bound != null && plan.step() != null && headline().isEmpty()) {
            return Optional.of(
                    "No rate kept p99 freshness within " + Figures.option(bound) + " with every read answered.");
        }
        return headline().map(this::shortfall);
    }

    private @Nullable String shortfall(Outcome outcome) {
        Duration bound = plan.maxFreshness();
        if (bound != null && !outcome.keptFreshness(bound)) {
            return outcome.freshness().samples() == 0
                    ? "Freshness was not measured, so --max-freshness cannot be checked."
                    : "Freshness at p99 was %s, over the bound of %s."
                            .formatted(Figures.time(outcome.freshness().p99()), Figures.option(bound));
        }
        return outcome.readErrors() == 0
                ? null
                : Figures.count(outcome.readErrors()) + " reads failed. Lower --read-rate, or see the API's log.";
    }
}
