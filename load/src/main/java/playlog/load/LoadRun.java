package playlog.load;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.InterruptException;
import playlog.cli.FailureException;
import playlog.cli.StatusLine;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.load.drive.ApiClient;
import playlog.load.drive.RateSearch;
import playlog.load.drive.ReadTraffic;
import playlog.load.drive.WorkloadRunner;
import playlog.load.measure.ConsumerLag;
import playlog.load.measure.MetricsSampler;
import playlog.load.measure.RunResult;
import playlog.load.measure.StepResult;
import playlog.load.report.ConsoleReport;
import playlog.load.verify.Verifier;
import playlog.load.workload.TrackSampler;
import playlog.load.workload.Workload;

/** Executes a plan: a single step or a ramp of steps, then verification. */
final class LoadRun {
    private final LoadPlan plan;
    private final TrackSampler sampler;
    private final ApiClient api;
    private final StatusLine progress;
    private final PrintWriter out;
    private final RunResult result;
    private final List<Workload> workloads = new ArrayList<>();

    LoadRun(LoadPlan plan, TrackSampler sampler, ApiClient api, StatusLine progress, PrintWriter out) {
        this.plan = plan;
        this.sampler = sampler;
        this.api = api;
        this.progress = progress;
        this.out = out;
        result = new RunResult(plan, sampler.size());
        workloads.add(plan.workload(sampler, 0, plan.events()));
    }

    interface Publishing {
        void run() throws InterruptedException;
    }

    /** Publishes, then verifies. A failure or an interrupt is recorded in the result, not thrown. */
    RunResult complete(Publishing publishing) {
        try {
            publishing.run();
            if (plan.verify()) {
                result.verification = Verifier.verify(workloads, api, progress);
            }
        } catch (InterruptedException | InterruptException _) {
            result.interrupted = true;
        } catch (FailureException e) {
            result.failure = Thread.currentThread().isInterrupted() ? null : e;
        }
        // Clearing the flag lets the report be written.
        result.interrupted |= Thread.interrupted();
        progress.clear();
        return result;
    }

    void publish(KafkaOptions kafka, ApiClient readApi, LoadMetrics metrics, Duration stallTimeout)
            throws InterruptedException {
        Duration stepDuration = plan.stepDuration();
        try (EventProducer producer = new EventProducer(kafka);
                ConsumerLag consumerLag = new ConsumerLag(kafka, stallTimeout);
                MetricsSampler metricsSampler = new MetricsSampler(
                        metrics, consumerLag, progress, stepDuration == null ? plan.events() : 0, result.ticks)) {
            WorkloadRunner runner = new WorkloadRunner(
                    producer, consumerLag, api, new ReadTraffic(readApi, metrics, plan.readRate()), metrics, progress);
            runner.run(workloads.getFirst(), plan.rate(), result.steps::add);
            if (stepDuration != null) {
                // Cold JVMs would fail the first step, so it is only a warm-up and the search repeats its rate.
                printStep(result.steps.getFirst(), "warm-up");
                RateSearch.highest(plan.rate(), rate -> runRampStep(runner, rate, stepDuration));
            }
            metricsSampler.finish();
        }
    }

    private boolean runRampStep(WorkloadRunner runner, long rate, Duration stepDuration) throws InterruptedException {
        int number = workloads.size();
        workloads.add(plan.workload(sampler, number, LoadPlan.eventsIn(stepDuration, rate)));
        runner.run(workloads.get(number), rate, result.steps::add);
        StepResult step = result.steps.get(number);
        printStep(step, result.verdict(step));
        return result.passed(step);
    }

    private void printStep(StepResult step, String verdict) {
        progress.clear();
        out.println(ConsoleReport.step(step, verdict));
    }
}
