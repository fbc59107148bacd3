package dev.heddle.bench.scale;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws each workload's speed-up against the thread count, with that of plain threads as a dashed line. */
final class Plot {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 600;

    /** From the palette of Okabe and Ito, which colour-blind readers can tell apart. */
    private static final List<Color> COLOURS =
            List.of(new Color(0x0072B2), new Color(0xE69F00), new Color(0x009E73), new Color(0xCC79A7));

    private static final BasicStroke DASHED =
            new BasicStroke(1.2f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 6}, 0);

    private Plot() {}

    static void write(List<Result> results, String machine, Path file) throws IOException {
        XYSeriesCollection lines = new XYSeriesCollection();
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        for (Workload workload :
                results.stream().map(Result::workload).distinct().toList()) {
            int solid = lines.getSeriesCount();
            Color colour = COLOURS.get(solid / 2 % COLOURS.size());
            lines.addSeries(lineOf(results, workload, workload.title, Result::speedUp));
            renderer.setSeriesPaint(solid, colour);
            renderer.setSeriesStroke(solid, new BasicStroke(2.5f));
            lines.addSeries(lineOf(results, workload, workload.title + " on plain threads", Result::onPlainThreads));
            renderer.setSeriesPaint(solid + 1, colour);
            renderer.setSeriesStroke(solid + 1, DASHED);
            renderer.setSeriesShapesVisible(solid + 1, false);
            renderer.setSeriesVisibleInLegend(solid + 1, false);
        }
        JFreeChart chart =
                ChartFactory.createXYLineChart("Measured speed-up", "Threads", "Times as fast as on one thread", lines);
        chart.addSubtitle(new TextTitle(
                machine + ". Dashed: the same work on plain threads.", new Font(Font.SANS_SERIF, Font.PLAIN, 12)));
        XYPlot plot = chart.getXYPlot();
        plot.setRenderer(renderer);
        plot.setBackgroundPaint(Color.WHITE);
        plot.setDomainGridlinePaint(Color.LIGHT_GRAY);
        plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
        plot.getDomainAxis().setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        ChartUtils.saveChartAsPNG(file.toFile(), chart, WIDTH, HEIGHT);
    }

    private static XYSeries lineOf(
            List<Result> results, Workload workload, String name, ToDoubleFunction<Result> figure) {
        XYSeries line = new XYSeries(name);
        results.stream()
                .filter(result -> result.workload() == workload)
                .forEach(result -> line.add(result.threads(), figure.applyAsDouble(result)));
        return line;
    }
}
