package playlog.load;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.InterruptException;
import playlog.kafka.EventProducer;
import playlog.kafka.KafkaOptions;
import playlog.service.FailureException;
import playlog.service.StatusLine;

/** Carries out a plan: one run or a ramp, then verification. */
final class LoadRun {
    private final Plan plan;
    private final Repertoire repertoire;
    private final Api api;
    private final StatusLine progress;
    private final PrintWriter out;
    private final Results results;
    private final List<Workload> workloads = new ArrayList<>();

    LoadRun(Plan plan, Repertoire repertoire, Api api, StatusLine progress, PrintWriter out) {
        this.plan = plan;
        this.repertoire = repertoire;
        this.api = api;
        this.progress = progress;
        this.out = out;
        results = new Results(plan, repertoire.size());
        workloads.add(plan.workload(repertoire, 0, plan.events()));
    }

    interface Publishing {
        void run() throws InterruptedException;
    }

    /** Publishes as told and then verifies. A failure or an interrupt ends up in the results. */
    Results complete(Publishing publishing) {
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

    void publish(KafkaOptions kafka, Api readApi, LoadMetrics metrics, Duration patience) throws InterruptedException {
        Duration step = plan.step();
        try (EventProducer producer = new EventProducer(kafka);
                Backlog backlog = new Backlog(kafka, patience);
                Timeline timeline =
                        new Timeline(metrics, backlog, progress, step == null ? plan.events() : 0, results.ticks)) {
            Driver driver =
                    new Driver(producer, backlog, api, new Reads(readApi, metrics, plan.readRate()), metrics, progress);
            driver.run(workloads.get(0), plan.rate(), results.outcomes::add);
            if (step != null) {
                // Cold JVMs would fail the first step, so it is sent once more to be judged.
                announce(results.outcomes.get(0), "warm-up");
                Ramp.highest(plan.rate(), rate -> holds(driver, rate, step));
            }
            timeline.finish();
        }
    }

    private boolean holds(Driver driver, long rate, Duration step) throws InterruptedException {
        int number = workloads.size();
        workloads.add(plan.workload(repertoire, number, Plan.eventsIn(step, rate)));
        driver.run(workloads.get(number), rate, results.outcomes::add);
        Outcome outcome = results.outcomes.get(number);
        announce(outcome, results.held(outcome) ? "held" : "too fast");
        return results.held(outcome);
    }

    private void announce(Outcome step, String verdict) {
        progress.clear();
        out.println(Summary.step(step, verdict));
    }
}
