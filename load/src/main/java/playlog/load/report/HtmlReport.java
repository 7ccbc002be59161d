package playlog.load.report;

import static playlog.load.report.NumberFormats.count;
import static playlog.load.report.NumberFormats.time;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import playlog.cli.FailureException;
import playlog.load.LoadPlan;
import playlog.load.drive.OpenLoopPacer;
import playlog.load.measure.MetricsSampler.Tick;
import playlog.load.measure.Percentiles;
import playlog.load.measure.RunResult;
import playlog.load.measure.StepResult;
import playlog.load.report.SvgChart.Drawing;
import playlog.load.report.SvgChart.Line;
import playlog.load.report.SvgChart.Measure;
import playlog.load.verify.VerificationResult;
import playlog.runtime.Resources;

/** Renders the results as one self-contained HTML page. */
public final class HtmlReport {
    record Figure(String value, String label) {}

    record Table(String title, List<String> header, List<List<String>> rows) {}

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
        return Mustache.compiler()
                .compile(Resources.text(HtmlReport.class, "report.html"))
                .execute(Map.of(
                        "verdict", verdict,
                        "tone", verdict.toLowerCase(Locale.ROOT).replace(' ', '-'),
                        "reason", result.problem().orElseGet(this::summary),
                        "started", result.started.toString().replace("T", " ").replace("Z", " UTC"),
                        "figures", figures(),
                        "charts", charts(),
                        "tables",
                                Stream.of(percentiles(), ramp(), settings())
                                        .filter(table -> !table.rows().isEmpty())
                                        .toList(),
                        "mismatches", result.verification == null ? List.of() : result.verification.examples(),
                        "command", plan.command()));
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

    private List<Figure> figures() {
        List<Figure> figures = new ArrayList<>();
        result.mainStep().ifPresent(step -> {
            Duration allStored = step.allStored();
            if (plan.stepDuration() != null) {
                figures.add(new Figure(count(step.rate()), "plays/s, highest that held"));
            } else if (allStored != null) {
                figures.add(new Figure(count(step.perSecond(allStored)), "plays/s end to end"));
            }
            figures.add(new Figure(count(step.perSecond(step.publishing())), "plays/s published"));
            if (step.freshness().samples() > 0) {
                figures.add(new Figure(time(step.freshness().p99()), "publish to readable, p99"));
            }
        });
        VerificationResult verification = result.verification;
        figures.add(
                verification == null
                        ? new Figure(
                                count(result.steps.stream()
                                        .mapToLong(StepResult::published)
                                        .sum()),
                                "plays published")
                        : verified(verification));
        return figures;
    }

    private static Figure verified(VerificationResult verification) {
        String repeats =
                verification.repeats() == 0 ? "" : ", %s of them repeats".formatted(count(verification.repeats()));
        return new Figure(
                count(verification.count(VerificationResult.Kind.SAME)),
                "plays verified; %s events sent%s".formatted(count(verification.events()), repeats));
    }

    private List<Drawing> charts() {
        List<Tick> ticks = result.ticks;
        if (ticks.isEmpty()) {
            return List.of();
        }
        Line stored = new Line("Stored", "second", Tick::stored);
        Line published = new Line("Published", "first", Tick::published);
        Line target = new Line("Target", "target", Tick::target);
        Line lag = new Line("In Kafka and not yet committed", "first", Tick::lag);
        Line slowest = new Line("Slowest", "second", tick -> tick.freshness().max());
        Line median = new Line("Median", "first", tick -> tick.freshness().p50());
        Line profile = new Line("Profile", "second", tick -> tick.profileReads().p99());
        Line history = new Line("History", "first", tick -> tick.historyReads().p99());
        return Stream.of(
                        new SvgChart(ticks, Measure.RATE, stored, published, target).draw("Throughput, plays a second"),
                        new SvgChart(ticks, Measure.COUNT, lag).draw("Lag, plays"),
                        new SvgChart(ticks, Measure.MILLISECONDS, slowest, median).draw("Publish to readable"),
                        new SvgChart(ticks, Measure.MILLISECONDS, profile, history).draw("Reads, p99"))
                .flatMap(Optional::stream)
                .toList();
    }

    private Table percentiles() {
        return new Table(
                plan.stepDuration() == null ? "Percentiles" : "Percentiles at the highest rate",
                List.of("", "p50", "p90", "p99", "max", "samples"),
                result.mainStep().stream()
                        .flatMap(step -> step.latencies().entrySet().stream())
                        .map(HtmlReport::percentileRow)
                        .toList());
    }

    private static List<String> percentileRow(Map.Entry<String, Percentiles> latency) {
        List<String> cells = new ArrayList<>(List.of(latency.getKey()));
        cells.addAll(latency.getValue().times());
        cells.add(count(latency.getValue().samples()));
        return cells;
    }

    private Table ramp() {
        Stream<List<String>> rows = result.rampSteps().stream()
                .filter(step -> step.allStored() != null && step.freshness().samples() > 0)
                .map(step -> List.of(
                        count(step.rate()),
                        time(step.freshness().p50()),
                        time(step.freshness().p99()),
                        count(step.readErrors()),
                        result.verdict(step)));
        return new Table("Ramp", List.of("plays/s", "readable p50", "readable p99", "failed reads", ""), rows.toList());
    }

    private Table settings() {
        Duration stepDuration = plan.stepDuration();
        String rate = plan.rate() == OpenLoopPacer.UNPACED ? "as fast as possible" : count(plan.rate()) + " a second";
        String plays = stepDuration == null
                ? "%s of %s users"
                        .formatted(count(plan.events()), count(Math.min(plan.events(), plan.usersFor(plan.events()))))
                : "steps of " + NumberFormats.option(stepDuration);
        return new Table(
                "Settings",
                List.of(),
                List.of(
                        List.of("Plays", plan.profile() + ", " + plays),
                        List.of("Rate", stepDuration == null ? rate : "a ramp from " + rate),
                        List.of("Reads", plan.readRate() == 0 ? "none" : count(plan.readRate()) + " a second"),
                        List.of(
                                "Catalog",
                                count(result.tracks) + (plan.catalogs().isEmpty() ? " synthetic tracks" : " tracks"))));
    }
}
