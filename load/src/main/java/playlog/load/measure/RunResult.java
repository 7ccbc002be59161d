package playlog.load.measure;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import playlog.cli.FailureException;
import playlog.load.LoadPlan;
import playlog.load.report.NumberFormats;
import playlog.load.verify.VerificationResult;

/** A run's results, filled in as it proceeds, so that a run that fails midway can still be reported. */
public final class RunResult {
    public final LoadPlan plan;
    public final int tracks;
    public final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    public final List<MetricsSampler.Tick> ticks = new ArrayList<>();

    /** The only step or, in a ramp, the warm-up followed by each step. */
    public final List<StepResult> steps = new ArrayList<>();

    /** Null unless every play was read back. */
    public @Nullable VerificationResult verification;

    /** Why the run ended early. */
    public @Nullable FailureException failure;

    public boolean interrupted;

    public RunResult(LoadPlan plan, int tracks) {
        this.plan = plan;
        this.tracks = tracks;
    }

    public List<StepResult> rampSteps() {
        return plan.stepDuration() == null ? List.of() : steps.stream().skip(1).toList();
    }

    public boolean passed(StepResult step) {
        return step.meetsFreshness(requireNonNull(plan.maxFreshness())) && step.readErrors() == 0;
    }

    public String verdict(StepResult step) {
        return passed(step) ? "held" : "too fast";
    }

    /** The step that the summary describes: the only one, or the ramp's fastest that passed. */
    public Optional<StepResult> mainStep() {
        return plan.stepDuration() == null
                ? steps.stream().findFirst()
                : rampSteps().stream().filter(this::passed).max(Comparator.comparingLong(StepResult::rate));
    }

    /** How far a run at a fixed rate fell short of it, and where, as one line. It does not fail the run. */
    public Optional<String> shortfall() {
        return mainStep().filter(_ -> plan.stepDuration() == null).map(RunResult::stepShortfall);
    }

    private static @Nullable String stepShortfall(StepResult step) {
        Duration allStored = step.allStored();
        if (allStored == null || !step.fellBehind(allStored)) {
            return null;
        }
        return "Stored %s of the %s plays a second asked for. %s"
                .formatted(
                        NumberFormats.count(step.perSecond(allStored)),
                        NumberFormats.count(step.rate()),
                        step.fellBehind(step.publishing())
                                ? "Only " + NumberFormats.count(step.perSecond(step.publishing()))
                                        + " a second reached Kafka."
                                : "The backlog waited in Kafka.");
    }

    /** The first reason why the run did not pass, as one line. */
    public Optional<String> problem() {
        Duration bound = plan.maxFreshness();
        if (failure != null) {
            return Optional.of(failure.getMessage());
        }
        if (interrupted) {
            // An interrupted run fails if it had checks to make.
            return plan.verify() || bound != null
                    ? Optional.of("Stopped before the checks were done.")
                    : Optional.empty();
        }
        if (verification != null && !verification.allMatch()) {
            return Optional.of("Verification failed: " + verification.mismatchSummary() + ".");
        }
        int neverSeen = steps.stream().mapToInt(StepResult::neverSeen).sum();
        if (neverSeen > 0) {
            return Optional.of(
                    "The API lacks %d sampled plays that the ingesters have committed. Check that --api-url serves their keyspace, and see `playlog dead-letters list`."
                            .formatted(neverSeen));
        }
        if (bound != null && plan.stepDuration() != null && mainStep().isEmpty()) {
            return Optional.of(
                    "No rate kept p99 freshness within " + NumberFormats.option(bound) + " with every read answered.");
        }
        return mainStep().map(this::stepProblem);
    }

    private @Nullable String stepProblem(StepResult step) {
        Duration bound = plan.maxFreshness();
        if (bound != null && !step.meetsFreshness(bound)) {
            return step.freshness().samples() == 0
                    ? "Freshness was not measured, so --max-freshness cannot be checked."
                    : "Freshness at p99 was %s, over the bound of %s."
                            .formatted(NumberFormats.time(step.freshness().p99()), NumberFormats.option(bound));
        }
        return step.readErrors() == 0
                ? null
                : NumberFormats.count(step.readErrors()) + " reads failed. Lower --read-rate, or see the API's log.";
    }
}
