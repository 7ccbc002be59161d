package playlog.load.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import playlog.load.LoadPlanTest;
import playlog.load.measure.MetricsSampler;
import playlog.load.measure.Percentiles;
import playlog.load.measure.RunResult;
import playlog.load.measure.StepResult;
import playlog.load.workload.TrackSampler;
import playlog.load.workload.TrafficProfile;
import playlog.load.workload.Workload;

class HtmlReportTest {
    private static final TrackSampler SAMPLER = TrackSampler.synthetic();
    private static final Percentiles NONE = new Percentiles(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    @Test
    void freshnessOverTheBoundFailsTheRun() {
        assertThat(result("--max-freshness 100ms", step(1000, 100, 0, 0)).problem())
                .isEmpty();
        assertThat(new HtmlReport(result("--max-freshness 100ms", step(1000, 101, 0, 0))).html())
                .contains("<b>Failed</b> Freshness at p99 was 101 ms, over the bound of 100ms.");
    }

    @Test
    void failedReadsAndPlaysNeverSeenFailTheRun() {
        assertThat(result("--read-rate 5", step(1000, 9, 0, 3)).problem().orElseThrow())
                .startsWith("3 reads failed");
        assertThat(result("--seed 1", step(1000, 9, 2, 0)).problem().orElseThrow())
                .contains("lacks 2 sampled plays");
    }

    @Test
    void aRampReportsItsFastestPassingStepExcludingTheWarmUp() {
        StepResult warmUp = step(9000, 5, 0, 0);
        StepResult passed = step(2000, 900, 0, 0);
        StepResult stale = step(4000, 1001, 0, 0);

        assertThat(result("--ramp", warmUp, step(1000, 5, 0, 0), passed, stale, step(3000, 5, 0, 1))
                        .mainStep())
                .contains(passed);
        assertThat(result("--ramp", warmUp, stale).problem().orElseThrow()).startsWith("No rate kept");
    }

    @Test
    void anInterruptedRunFailsOnlyIfChecksWereRequested() {
        RunResult plain = result("--seed 1");
        RunResult checking = result("--verify");
        plain.interrupted = true;
        checking.interrupted = true;

        assertThat(new HtmlReport(plain).html()).contains("<b>Stopped</b>");
        assertThat(new HtmlReport(checking).html()).contains("<b>Failed</b>");
    }

    @Test
    void aRunThatStoresFarLessThanItsRateFellBehindAndSaysWhere() {
        RunResult slowIngester = result("--rate 30000", tenSecondsOfPlays(30_000, 10_000, 44_484));
        RunResult slowProducer = result("--rate 30000", tenSecondsOfPlays(30_000, 20_000, 20_100));

        assertThat(slowIngester.problem()).isEmpty();
        assertThat(new HtmlReport(slowIngester).html())
                .contains("<b>Fell behind</b> Stored 6,744 of the 30,000 plays a second asked for. The backlog waited")
                .doesNotContain("Passed");
        assertThat(slowProducer.shortfall().orElseThrow()).endsWith("Only 15,000 a second reached Kafka.");
    }

    @Test
    void waitingForTheLastCommitIsNotFallingBehind() {
        assertThat(new HtmlReport(result("--rate 30000", tenSecondsOfPlays(30_000, 10_000, 11_500))).html())
                .contains("<b>Passed</b>");
    }

    @Test
    void aFileNameIsHtmlEscaped() {
        assertThat(new HtmlReport(result("--catalog <script>$1{{figures}}.csv")).html())
                .contains("&lt;script&gt;$1{{figures}}.csv")
                .doesNotContain("<script");
    }

    @Test
    void aDayLongRunMakesASmallPageThatStillShowsItsWorstSecond() {
        RunResult result = result("--duration 1d", step(1000, 9, 0, 0));
        for (int second = 1; second <= 86_400; second++) {
            double lag = second == 40_001 ? 50_000 : second % 1000 == 0 ? Double.NaN : 10;
            result.ticks.add(new MetricsSampler.Tick(second, 1000, 1000, 1000, lag, NONE, NONE, NONE));
        }

        assertThat(new HtmlReport(result).html())
                .hasSizeLessThan(50_000)
                .contains(">50,000</text>")
                .doesNotContain("NaN");
    }

    private static RunResult result(String arguments, StepResult... steps) {
        var result = new RunResult(LoadPlanTest.plan(arguments), 10);
        result.steps.addAll(List.of(steps));
        return result;
    }

    private static StepResult tenSecondsOfPlays(long rate, long publishingMs, long allStoredMs) {
        var workload = new Workload(TrafficProfile.LIVE, SAMPLER, 1, 1, 10 * rate, Instant.now());
        return new StepResult(
                workload,
                rate,
                10 * rate,
                Duration.ofMillis(publishingMs),
                Duration.ofMillis(allStoredMs),
                NONE,
                0,
                NONE,
                NONE,
                0);
    }

    private static StepResult step(long rate, double p99, int neverSeen, long readErrors) {
        var workload = new Workload(TrafficProfile.LIVE, SAMPLER, 1, 1, rate, Instant.now());
        var second = Duration.ofSeconds(1);
        var freshness = new Percentiles(100, 1, 2, p99, p99);
        return new StepResult(workload, rate, rate, second, second, freshness, neverSeen, NONE, NONE, readErrors);
    }
}
