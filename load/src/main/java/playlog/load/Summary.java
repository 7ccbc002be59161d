package playlog.load;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The results as lines of text. */
final class Summary {
    private Summary() {}

    static List<String> lines(Results results, Api api) {
        Map<String, String> facts = new LinkedHashMap<>();
        results.headline().ifPresent(outcome -> {
            if (results.plan.step() != null) {
                facts.put("Highest rate", Figures.count(outcome.rate()) + " plays/s");
            }
            facts.put(
                    "Published",
                    "%s plays of %s users in %s"
                            .formatted(
                                    Figures.count(outcome.published()),
                                    Figures.count(outcome.workload().users()),
                                    throughput(outcome, outcome.publishing())));
            Duration allStored = outcome.allStored();
            facts.put(
                    "End to end",
                    allStored == null
                            ? "not reached; latencies leave out the plays still on their way"
                            : "all readable in " + throughput(outcome, allStored));
            outcome.latencies().forEach((name, latency) -> facts.put(name, latency.describe()));
            if (results.plan.readRate() > 0) {
                facts.put("Failed reads", Figures.count(outcome.readErrors()));
            }
            facts.put("One of the users", api.playsUrl(outcome.workload().userId(0)));
        });
        Findings findings = results.findings;
        if (findings != null) {
            facts.put(
                    "Verified",
                    Figures.count(findings.count(Findings.Kind.SAME)) + " distinct plays as sent; "
                            + findings.faults());
            if (findings.repeats() > 0) {
                facts.put("Repeated events", Figures.count(findings.repeats()) + ", each to be stored once");
            }
        }
        List<String> lines = new ArrayList<>();
        facts.forEach((name, fact) -> lines.add("%-21s%s".formatted(name, fact)));
        if (findings != null) {
            findings.examples().forEach(example -> lines.add("  " + example));
        }
        return lines;
    }

    static String step(Outcome step, String verdict) {
        return "%9s plays/s  %-8s %s%s"
                .formatted(
                        Figures.count(step.rate()),
                        verdict,
                        step.freshness().describe(),
                        step.readErrors() == 0 ? "" : ", " + Figures.count(step.readErrors()) + " failed reads");
    }

    private static String throughput(Outcome outcome, Duration taken) {
        return Figures.time(taken.toNanos() / 1e6) + ": " + Figures.count(outcome.perSecond(taken)) + " plays/s";
    }
}
