package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import java.util.List;

/** The predicted speed-up against cores. Both axes are logarithmic, so that perfect scaling is the diagonal. */
final class SpeedUpChart {
    private static final double LEFT = 36;
    private static final double BOTTOM = 200;
    private static final double WIDTH = 300;
    private static final double HEIGHT = 180;

    private final Markup page;
    private final int mostCores;

    private SpeedUpChart(Markup page, int mostCores) {
        this.page = page;
        this.mostCores = mostCores;
    }

    static void write(Markup page, Measurements measured, List<Integer> coreCounts) {
        page.open("section", "id", "speed-up")
                .element("h2", "Predicted speed-up")
                .open("svg", "viewBox", "0 0 370 240", "role", "img", "aria-label", "Predicted speed-up by cores");
        SpeedUpChart chart = new SpeedUpChart(page, coreCounts.get(coreCounts.size() - 1));
        chart.writeAxes();
        chart.writePrediction(measured, coreCounts);
        page.close()
                .hint(
                        "A prediction from the measured costs, not a measurement. It knows nothing of caches and memory bandwidth, so it is hopeful for many cores.")
                .close();
    }

    private void writeAxes() {
        for (int count = 1; count <= mostCores; count *= 2) {
            page.element("line", "", "class", "grid", "x1", LEFT, "x2", x(mostCores), "y1", y(count), "y2", y(count))
                    .element("text", count + "x", "class", "end", "x", LEFT - 6, "y", y(count) + 4)
                    .element("text", Integer.toString(count), "x", x(count), "y", BOTTOM + 18);
        }
        page.element("text", "cores", "x", LEFT + WIDTH / 2, "y", BOTTOM + 34)
                .element("line", "", "class", "ideal", "x1", x(1), "y1", y(1), "x2", x(mostCores), "y2", y(mostCores))
                .element("text", "perfect scaling", "class", "end", "x", x(mostCores) - 44, "y", y(mostCores) + 16);
    }

    private void writePrediction(Measurements measured, List<Integer> coreCounts) {
        StringBuilder line = new StringBuilder("M" + LEFT + " " + BOTTOM);
        for (int cores : coreCounts) {
            double speedUp = measured.predictedSpeedUp(cores);
            line.append(" L").append(x(cores)).append(' ').append(y(speedUp));
            page.open("circle", "cx", x(cores), "cy", y(speedUp), "r", 4)
                    .with("data-tip", "Predicted on " + cores + " cores: " + Words.times(speedUp))
                    .close();
            // The label of the app's own count could run into its neighbour's, and the headline has it.
            if (Measurements.CORE_COUNTS.contains(cores)) {
                page.element("text", Words.times(speedUp), "class", "value", "x", x(cores), "y", y(speedUp) - 10);
            }
        }
        page.element("path", "", "class", "prediction", "d", line);
    }

    private double x(double cores) {
        return LEFT + Math.rint(WIDTH * Math.log(cores) / Math.log(mostCores));
    }

    private double y(double speedUp) {
        return BOTTOM - Math.rint(HEIGHT * Math.log(Math.max(1, speedUp)) / Math.log(mostCores));
    }
}
