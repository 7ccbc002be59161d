package playlog.benchmark;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The median and the range of a figure over the rounds. */
record MedianAndRange(double median, double min, double max) {

    static <T> MedianAndRange of(List<T> rounds, ToDoubleFunction<T> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        return new MedianAndRange(
                (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2,
                sorted[0],
                sorted[sorted.length - 1]);
    }

    String format(String number) {
        return min == max
                ? number.formatted(median)
                : (number + " (" + number + "-" + number + ")").formatted(median, min, max);
    }
}
