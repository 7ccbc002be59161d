package playlog.load.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import playlog.load.drive.ApiClient;
import playlog.load.measure.RunResult;
import playlog.load.measure.StepResult;
import playlog.load.verify.VerificationResult;

/** The results as lines of text. */
public final class ConsoleReport {
    private ConsoleReport() {}

    public static List<String> lines(RunResult results, ApiClient api) {
        Map<String, String> facts = new LinkedHashMap<>();
        results.headline().ifPresent(outcome -> {
            if (results.plan.step() != null) {
                facts.put("Highest rate", NumberFormats.count(outcome.rate()) + " plays/s");
            }
            facts.put(
                    "Published",
                    "%s plays of %s users in %s"
                            .formatted(
                                    NumberFormats.count(outcome.published()),
                                    NumberFormats.count(outcome.workload().users()),
                                    throughput(outcome, outcome.publishing())));
            Duration allStored = outcome.allStored();
            facts.put(
                    "End to end",
                    allStored == null
                            ? "not reached; latencies leave out the plays still on their way"
                            : "all readable in " + throughput(outcome, allStored));
            outcome.latencies().forEach((name, latency) -> facts.put(name, latency.describe()));
            if (results.plan.readRate() > 0) {
                facts.put("Failed reads", NumberFormats.count(outcome.readErrors()));
            }
            facts.put("One of the users", api.playsUrl(outcome.workload().userId(0)));
        });
        VerificationResult findings = results.findings;
        if (findings != null) {
            facts.put(
                    "Verified",
                    NumberFormats.count(findings.count(VerificationResult.Kind.SAME)) + " distinct plays as sent; "
                            + findings.faults());
            if (findings.repeats() > 0) {
                facts.put("Repeated events", NumberFormats.count(findings.repeats()) + ", each to be stored once");
            }
        }
        List<String> lines = new ArrayList<>();
        facts.forEach((name, fact) -> lines.add("%-21s%s".formatted(name, fact)));
        if (findings != null) {
            findings.examples().forEach(example -> lines.add("  " + example));
        }
        return lines;
    }

    public static String step(StepResult step, String verdict) {
        return "%9s plays/s  %-8s %s%s"
                .formatted(
                        NumberFormats.count(step.rate()),
                        verdict,
                        step.freshness().describe(),
                        step.readErrors() == 0 ? "" : ", " + NumberFormats.count(step.readErrors()) + " failed reads");
    }

    private static String throughput(StepResult outcome, Duration taken) {
        return NumberFormats.time(taken.toNanos() / 1e6) + ": " + NumberFormats.count(outcome.perSecond(taken))
                + " plays/s";
    }
}
