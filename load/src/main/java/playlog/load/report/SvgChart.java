package playlog.load.report;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import playlog.load.measure.MetricsSampler.Tick;

/** A time-series line chart in SVG, so that the report needs no JavaScript. */
final class SvgChart {
    private static final int LEFT = 74;
    private static final int TOP = 10;
    private static final int WIDTH = 420;
    private static final int HEIGHT = 170;
    private static final int MAX_POINTS = WIDTH;
    private static final int GRID_LINES = 5;

    /** When ticks are downsampled, rates are averaged and the others keep their maximum, so that peaks stay visible. */
    enum Measure {
        RATE,
        COUNT,
        MILLISECONDS
    }

    /** The style is a class in the report's CSS. */
    record Line(String label, String style, ToDoubleFunction<Tick> value) {}

    private final List<Tick> ticks;
    private final Measure measure;
    private final List<Line> lines;
    private final int ticksPerPoint;
    private final double seconds;
    private final double step;
    private final double top;

    /** There must be at least one tick. */
    SvgChart(List<Tick> ticks, Measure measure, Line... lines) {
        this.ticks = ticks;
        this.measure = measure;
        ticksPerPoint = (ticks.size() - 1) / MAX_POINTS + 1;
        this.lines = Stream.of(lines)
                .filter(line -> points(line).anyMatch(Double::isFinite))
                .toList();
        seconds = ticks.getLast().second();
        double highest = this.lines.stream()
                .flatMapToDouble(this::points)
                .filter(Double::isFinite)
                .reduce(1, Math::max);
        step = roundStep(highest);
        top = Math.ceil(highest / step) * step;
    }

    /** What the template draws, in the coordinates of the view box. */
    record Drawing(String title, String viewBox, List<GridLine> grid, List<Label> times, List<Curve> curves) {}

    record GridLine(String path, Label label) {}

    record Label(long x, long y, String text) {}

    record Curve(String label, String style, String path) {}

    /** Empty if no line has a value. */
    Optional<Drawing> draw(String title) {
        List<Curve> curves = lines.stream()
                .map(line -> new Curve(line.label(), line.style(), path(line)))
                .toList();
        String viewBox = format("0 0 %d %d", LEFT + WIDTH + 18, TOP + HEIGHT + 24);
        return curves.isEmpty() ? Optional.empty() : Optional.of(new Drawing(title, viewBox, grid(), times(), curves));
    }

    private List<GridLine> grid() {
        return DoubleStream.iterate(0, value -> value <= top, value -> value + step)
                .mapToObj(value -> new GridLine(
                        format("M%d %.1fh%d", LEFT, y(value), WIDTH),
                        new Label(LEFT - 8, Math.round(y(value)) + 4, label(value))))
                .toList();
    }

    private List<Label> times() {
        boolean inMinutes = seconds > 300;
        int unit = inMinutes ? 60 : 1;
        double interval = roundStep(seconds / unit);
        return DoubleStream.iterate(0, time -> time * unit <= seconds, time -> time + interval)
                .mapToObj(time -> new Label(
                        Math.round(x(time * unit)),
                        TOP + HEIGHT + 18,
                        NumberFormats.count(time) + (inMinutes ? " min" : " s")))
                .toList();
    }

    private String label(double value) {
        if (measure != Measure.MILLISECONDS) {
            return NumberFormats.count(value);
        }
        return step >= 1000 ? NumberFormats.count(value / 1000) + " s" : NumberFormats.count(value) + " ms";
    }

    private String path(Line line) {
        StringBuilder path = new StringBuilder();
        double[] values = points(line).toArray();
        for (int i = 0; i < values.length; i++) {
            if (Double.isFinite(values[i])) {
                boolean joined = i > 0 && Double.isFinite(values[i - 1]);
                // A segment of no length draws a dot, which keeps a lone value visible.
                path.append(format(
                        joined ? "L%.1f %.1f" : "M%.1f %.1fh0",
                        x(ticks.get(i * ticksPerPoint).second()),
                        y(values[i])));
            }
        }
        return path.toString();
    }

    private DoubleStream points(Line line) {
        return IntStream.iterate(0, first -> first < ticks.size(), first -> first + ticksPerPoint)
                .mapToObj(first -> ticks.subList(first, Math.min(ticks.size(), first + ticksPerPoint)))
                .map(group -> group.stream().mapToDouble(line.value()).filter(Double::isFinite))
                .mapToDouble(values -> (measure == Measure.RATE ? values.average() : values.max()).orElse(Double.NaN));
    }

    private double x(double second) {
        return LEFT + WIDTH * second / seconds;
    }

    private double y(double value) {
        return TOP + HEIGHT * (1 - value / top);
    }

    /** The smallest whole 1, 2 or 5 times a power of ten that covers the range in a few steps. */
    private static double roundStep(double range) {
        double least = Math.max(1, range / GRID_LINES);
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return DoubleStream.of(1, 2, 5)
                .map(digit -> digit * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * power);
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
