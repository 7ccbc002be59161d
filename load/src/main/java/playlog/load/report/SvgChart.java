package playlog.load.report;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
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

    String html(String title) {
        if (lines.isEmpty()) {
            return "";
        }
        String legend = lines.stream()
                .map(line -> "<span class=\"" + line.style() + "\">" + Html.escape(line.label()) + "</span>")
                .collect(joining("", "<p class=\"legend\">", "</p>"));
        String svg = format(
                "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">%s%s</svg>",
                LEFT + WIDTH + 18,
                TOP + HEIGHT + 24,
                Html.escape(title),
                axes(),
                lines.stream().map(this::path).collect(joining()));
        return Html.section(title, legend + svg);
    }

    private String axes() {
        StringBuilder axes = new StringBuilder();
        for (double value = 0; value <= top; value += step) {
            axes.append(format(
                    "<path class=\"grid\" d=\"M%d %.1fh%d\"/><text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>",
                    LEFT, y(value), WIDTH, LEFT - 8, y(value) + 4, label(value)));
        }
        boolean inMinutes = seconds > 300;
        int unit = inMinutes ? 60 : 1;
        double labelInterval = roundStep(seconds / unit);
        for (double time = 0; time * unit <= seconds; time += labelInterval) {
            axes.append(format(
                    "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s %s</text>",
                    x(time * unit), TOP + HEIGHT + 18, NumberFormats.count(time), inMinutes ? "min" : "s"));
        }
        return axes.toString();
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
        return "<path class=\"" + line.style() + "\" d=\"" + path + "\"/>";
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
