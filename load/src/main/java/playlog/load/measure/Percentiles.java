package playlog.load.measure;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;
import playlog.load.report.NumberFormats;

/** A distribution of latencies, in milliseconds. Without samples each is NaN. */
public record Percentiles(long samples, double p50, double p90, double p99, double max) {
    static Percentiles of(Histogram micros) {
        DoubleUnaryOperator at =
                percent -> micros.getTotalCount() == 0 ? Double.NaN : micros.getValueAtPercentile(percent) / 1000.0;
        return new Percentiles(
                micros.getTotalCount(),
                at.applyAsDouble(50),
                at.applyAsDouble(90),
                at.applyAsDouble(99),
                at.applyAsDouble(100));
    }

    public List<String> times() {
        return DoubleStream.of(p50, p90, p99, max).mapToObj(NumberFormats::time).toList();
    }

    public String describe() {
        return samples == 0
                ? "not measured"
                : "p50 %s, p90 %s, p99 %s, max %s".formatted(times().toArray()) + " (" + NumberFormats.count(samples)
                        + " samples)";
    }
}
