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

/** Carries out a plan: one run or a ramp, then verification. */
final class LoadRun {
    private final LoadPlan plan;
    private final TrackSampler sampler;
    private final ApiClient api;
    private final StatusLine progress;
    private final PrintWriter out;
    private final RunResult results;
    private final List<Workload> workloads = new ArrayList<>();

    LoadRun(LoadPlan plan, TrackSampler sampler, ApiClient api, StatusLine progress, PrintWriter out) {
        this.plan = plan;
        this.sampler = sampler;
        this.api = api;
        this.progress = progress;
        this.out = out;
        results = new RunResult(plan, sampler.size());
        workloads.add(plan.workload(sampler, 0, plan.events()));
    }

    interface Publishing {
        void run() throws InterruptedException;
    }

    /** Publishes as told and then verifies. A failure or an interrupt ends up in the results. */
    RunResult complete(Publishing publishing) {
        try {
            publishing.run();
            if (plan.verify()) {
                results.findings = Verifier.verify(workloads, api, progress);
            }
        } catch (InterruptedException | InterruptException e) {
            results.interrupted = true;
        } catch (FailureException e) {
            results.failure = Thread.currentThread().isInterrupted() ? null : e;
        }
        // Clearing the flag lets the report be written.
        results.interrupted |= Thread.interrupted();
        progress.clear();
        return results;
    }

    void publish(KafkaOptions kafka, ApiClient readApi, LoadMetrics metrics, Duration patience)
            throws InterruptedException {
        Duration step = plan.step();
        try (EventProducer producer = new EventProducer(kafka);
                ConsumerLag consumerLag = new ConsumerLag(kafka, patience);
                MetricsSampler metricsSampler = new MetricsSampler(
                        metrics, consumerLag, progress, step == null ? plan.events() : 0, results.ticks)) {
            WorkloadRunner runner = new WorkloadRunner(
                    producer, consumerLag, api, new ReadTraffic(readApi, metrics, plan.readRate()), metrics, progress);
            runner.run(workloads.get(0), plan.rate(), results.outcomes::add);
            if (step != null) {
                // Cold JVMs would fail the first step, so it is sent once more to be judged.
                announce(results.outcomes.get(0), "warm-up");
                RateSearch.highest(plan.rate(), rate -> holds(runner, rate, step));
            }
            metricsSampler.finish();
        }
    }

    private boolean holds(WorkloadRunner runner, long rate, Duration step) throws InterruptedException {
        int number = workloads.size();
        workloads.add(plan.workload(sampler, number, LoadPlan.eventsIn(step, rate)));
        runner.run(workloads.get(number), rate, results.outcomes::add);
        StepResult outcome = results.outcomes.get(number);
        announce(outcome, results.held(outcome) ? "held" : "too fast");
        return results.held(outcome);
    }

    private void announce(StepResult step, String verdict) {
        progress.clear();
        out.println(ConsoleReport.step(step, verdict));
    }
}
