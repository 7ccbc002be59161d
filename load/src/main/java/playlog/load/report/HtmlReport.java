package playlog.load.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static playlog.load.report.NumberFormats.count;
import static playlog.load.report.NumberFormats.time;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import playlog.cli.FailureException;
import playlog.load.LoadPlan;
import playlog.load.drive.OpenLoopPacer;
import playlog.load.measure.MetricsSampler.Tick;
import playlog.load.measure.Percentiles;
import playlog.load.measure.RunResult;
import playlog.load.measure.StepResult;
import playlog.load.report.SvgChart.Line;
import playlog.load.report.SvgChart.Measure;
import playlog.load.verify.VerificationResult;
import playlog.runtime.Resources;

/** Renders the results as one self-contained HTML page. */
public final class HtmlReport {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private final RunResult result;
    private final LoadPlan plan;

    public HtmlReport(RunResult result) {
        this.result = result;
        plan = result.plan;
    }

    public void write(Path file) {
        try {
            Files.writeString(file, html());
        } catch (IOException e) {
            throw new FailureException(
                    "Cannot write --report " + file + " (" + FailureException.rootMessage(e) + ").", e);
        }
    }

    String html() {
        String verdict = verdict();
        Map<String, String> values = Map.of(
                "verdict", verdict,
                "tone", verdict.toLowerCase(Locale.ROOT).replace(' ', '-'),
                "reason", Html.escape(result.problem().orElseGet(this::summary)),
                "started", result.started.toString().replace("T", " ").replace("Z", " UTC"),
                "figures", figures(),
                "sections", charts() + percentiles() + rampTable() + mismatchList() + settings(),
                "command", Html.escape(plan.command()));
        return PLACEHOLDER
                .matcher(Resources.text(HtmlReport.class, "report.html"))
                .replaceAll(placeholder -> Matcher.quoteReplacement(requireNonNull(values.get(placeholder.group(1)))));
    }

    private String verdict() {
        if (result.problem().isPresent()) {
            return "Failed";
        }
        if (result.interrupted) {
            return "Stopped";
        }
        return result.shortfall().isPresent() ? "Fell behind" : "Passed";
    }

    private String summary() {
        if (result.interrupted) {
            return "The run was stopped before its end. Latencies leave out the plays still in flight.";
        }
        Duration bound = plan.maxFreshness();
        String stored = result.shortfall().map(shortfall -> shortfall + " ").orElse("")
                + (plan.verify()
                        ? "Every play came back exactly as it was sent."
                        : "All plays were ingested; they were not verified.");
        return bound == null || result.mainStep().isEmpty()
                ? stored
                : "%s Freshness at p99 stayed within %s%s."
                        .formatted(
                                stored,
                                NumberFormats.option(bound),
                                plan.stepDuration() == null
                                        ? ""
                                        : " up to "
                                                + count(result.mainStep().get().rate()) + " plays a second");
    }

    private String figures() {
        StringBuilder figures = new StringBuilder();
        result.mainStep().ifPresent(step -> {
            Duration allStored = step.allStored();
            if (plan.stepDuration() != null) {
                figures.append(figure(count(step.rate()), "plays/s, highest that held"));
            } else if (allStored != null) {
                figures.append(figure(count(step.perSecond(allStored)), "plays/s end to end"));
            }
            figures.append(figure(count(step.perSecond(step.publishing())), "plays/s published"));
            if (step.freshness().samples() > 0) {
                figures.append(figure(time(step.freshness().p99()), "publish to readable, p99"));
            }
        });
        VerificationResult verification = result.verification;
        figures.append(
                verification == null
                        ? figure(
                                count(result.steps.stream()
                                        .mapToLong(StepResult::published)
                                        .sum()),
                                "plays published")
                        : verified(verification));
        return figures.toString();
    }

    private static String verified(VerificationResult verification) {
        String repeats =
                verification.repeats() == 0 ? "" : ", %s of them repeats".formatted(count(verification.repeats()));
        return figure(
                count(verification.count(VerificationResult.Kind.SAME)),
                "plays verified; %s events sent%s".formatted(count(verification.events()), repeats));
    }

    private static String figure(String value, String label) {
        return "<li>" + Html.element("b", value) + Html.escape(label) + "</li>";
    }

    private String charts() {
        List<Tick> ticks = result.ticks;
        if (ticks.isEmpty()) {
            return "";
        }
        Line stored = new Line("Stored", "second", Tick::stored);
        Line published = new Line("Published", "first", Tick::published);
        Line target = new Line("Target", "target", Tick::target);
        Line lag = new Line("In Kafka and not yet committed", "first", Tick::lag);
        Line slowest = new Line("Slowest", "second", tick -> tick.freshness().max());
        Line median = new Line("Median", "first", tick -> tick.freshness().p50());
        Line profile = new Line("Profile", "second", tick -> tick.profileReads().p99());
        Line history = new Line("History", "first", tick -> tick.historyReads().p99());
        return new SvgChart(ticks, Measure.RATE, stored, published, target).html("Throughput, plays a second")
                + new SvgChart(ticks, Measure.COUNT, lag).html("Lag, plays")
                + new SvgChart(ticks, Measure.MILLISECONDS, slowest, median).html("Publish to readable")
                + new SvgChart(ticks, Measure.MILLISECONDS, profile, history).html("Reads, p99");
    }

    private String percentiles() {
        return result.mainStep()
                .filter(step -> !step.latencies().isEmpty())
                .map(step -> Html.section(
                        plan.stepDuration() == null ? "Percentiles" : "Percentiles at the highest rate",
                        Html.table(
                                List.of("", "p50", "p90", "p99", "max", "samples"),
                                step.latencies().entrySet().stream().map(HtmlReport::percentileRow))))
                .orElse("");
    }

    private static List<String> percentileRow(Map.Entry<String, Percentiles> latency) {
        List<String> cells = new ArrayList<>(List.of(latency.getKey()));
        cells.addAll(latency.getValue().times());
        cells.add(count(latency.getValue().samples()));
        return cells;
    }

    private String rampTable() {
        Stream<List<String>> rows = result.rampSteps().stream()
                .filter(step -> step.allStored() != null && step.freshness().samples() > 0)
                .map(step -> List.of(
                        count(step.rate()),
                        time(step.freshness().p50()),
                        time(step.freshness().p99()),
                        count(step.readErrors()),
                        result.verdict(step)));
        return plan.stepDuration() == null
                ? ""
                : Html.section(
                        "Ramp",
                        Html.table(List.of("plays/s", "readable p50", "readable p99", "failed reads", ""), rows));
    }

    private String mismatchList() {
        VerificationResult verification = result.verification;
        return verification == null || verification.allMatch()
                ? ""
                : Html.section(
                        "First mismatches",
                        verification.examples().stream()
                                .map(mismatch -> Html.element("p", mismatch))
                                .collect(joining()));
    }

    private String settings() {
        Duration stepDuration = plan.stepDuration();
        String rate = plan.rate() == OpenLoopPacer.UNPACED ? "as fast as possible" : count(plan.rate()) + " a second";
        String plays = stepDuration == null
                ? "%s of %s users"
                        .formatted(count(plan.events()), count(Math.min(plan.events(), plan.usersFor(plan.events()))))
                : "steps of " + NumberFormats.option(stepDuration);
        return Html.section(
                "Settings",
                Html.table(
                        List.of(),
                        Stream.of(
                                List.of("Plays", plan.profile() + ", " + plays),
                                List.of("Rate", stepDuration == null ? rate : "a ramp from " + rate),
                                List.of("Reads", plan.readRate() == 0 ? "none" : count(plan.readRate()) + " a second"),
                                List.of(
                                        "Catalog",
                                        count(result.tracks)
                                                + (plan.catalogs().isEmpty() ? " synthetic tracks" : " tracks")))));
    }
}
