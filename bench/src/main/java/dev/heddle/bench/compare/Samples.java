package dev.heddle.bench.compare;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Repeated measurements of one quantity, in the order of their rounds. */
record Samples(List<Double> values) {
    static final int CONFIDENCE_PERCENT = 95;

    double mean() {
        return statistics().getMean();
    }

    /** Half the width of Student's confidence interval for the mean, or NaN if there is only one value. */
    double error() {
        if (values.size() < 2) {
            return Double.NaN;
        }
        double t = new TDistribution(values.size() - 1).inverseCumulativeProbability(0.5 + CONFIDENCE_PERCENT / 200.0);
        return t * statistics().getStandardDeviation() / Math.sqrt(values.size());
    }

    /** The differences, round by round. */
    Samples minus(Samples other) {
        return new Samples(IntStream.range(0, values.size())
                .mapToObj(round -> values.get(round) - other.values.get(round))
                .toList());
    }

    Samples over(double divisor) {
        return new Samples(values.stream().map(value -> value / divisor).toList());
    }

    /**
     * Samples whose mean is the ratio of the two means, and whose spread is that ratio's to first order (the delta
     * method). Values are paired by round, so a drift that slows both alike adds no error.
     */
    Samples over(Samples divisor) {
        double top = mean();
        double bottom = divisor.mean();
        return new Samples(IntStream.range(0, values.size())
                .mapToObj(round -> top / bottom * (1 + values.get(round) / top - divisor.values.get(round) / bottom))
                .toList());
    }

    /** The mean, to at least three significant digits. */
    String formatMean() {
        return format(mean());
    }

    /** The mean and its error, to the same decimal place. */
    String formatWithError() {
        double error = error();
        return formatMean() + " ± " + (Double.isNaN(error) ? "?" : format(error));
    }

    private String format(double number) {
        double size = Math.abs(mean());
        int decimals = size > 0 ? Math.max(0, 2 - (int) Math.floor(Math.log10(size))) : 0;
        return String.format(Locale.ROOT, "%,." + decimals + "f", number);
    }

    private DescriptiveStatistics statistics() {
        return new DescriptiveStatistics(
                values.stream().mapToDouble(Double::doubleValue).toArray());
    }
}
