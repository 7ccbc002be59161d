package playlog.load.report;

import static playlog.load.report.NumberFormats.count;
import static playlog.load.report.NumberFormats.time;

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

    public static List<String> lines(RunResult result, ApiClient api) {
        Map<String, String> rows = new LinkedHashMap<>();
        result.mainStep().ifPresent(step -> {
            if (result.plan.stepDuration() != null) {
                rows.put("Highest rate", count(step.rate()) + " plays/s");
            }
            rows.put(
                    "Published",
                    "%s plays of %s users in %s"
                            .formatted(
                                    count(step.published()),
                                    count(step.workload().users()),
                                    throughput(step, step.publishing())));
            Duration allStored = step.allStored();
            rows.put(
                    "End to end",
                    allStored == null
                            ? "not reached; latencies leave out the plays still in flight"
                            : "all readable in " + throughput(step, allStored));
            result.shortfall().ifPresent(shortfall -> rows.put("Fell behind", shortfall));
            step.latencies().forEach((name, latency) -> rows.put(name, latency.describe()));
            if (result.plan.readRate() > 0) {
                rows.put("Failed reads", count(step.readErrors()));
            }
            rows.put("One of the users", api.playsUrl(step.workload().userId(0)));
        });
        VerificationResult verification = result.verification;
        if (verification != null) {
            rows.put(
                    "Verified",
                    count(verification.count(VerificationResult.Kind.SAME)) + " distinct plays as sent; "
                            + verification.mismatchSummary());
            if (verification.repeats() > 0) {
                rows.put("Repeated events", count(verification.repeats()) + ", each to be stored once");
            }
        }
        List<String> lines = new ArrayList<>();
        rows.forEach((name, value) -> lines.add("%-21s%s".formatted(name, value)));
        if (verification != null) {
            verification.examples().forEach(example -> lines.add("  " + example));
        }
        return lines;
    }

    public static String step(StepResult step, String verdict) {
        return "%9s plays/s  %-8s %s%s"
                .formatted(
                        count(step.rate()),
                        verdict,
                        step.freshness().describe(),
                        step.readErrors() == 0 ? "" : ", " + count(step.readErrors()) + " failed reads");
    }

    private static String throughput(StepResult step, Duration taken) {
        return time(taken.toNanos() / 1e6) + ": " + count(step.perSecond(taken)) + " plays/s";
    }
}
