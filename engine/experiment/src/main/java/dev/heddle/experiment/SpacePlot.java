package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import dev.heddle.Query;
import dev.heddle.Row;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * A picture of where agents are, with a colour for each group and one scale for both axes. It is for one thread at a
 * time, and needs no display.
 */
public final class SpacePlot {
    /** Of the plot area's longer side, in points. */
    private static final double SIDE = 460;

    private record Group(List<Double> xs, List<Double> ys) {}

    private final double width;
    private final double height;
    private final Map<String, Group> groups = new LinkedHashMap<>();
    private String title = "";

    private SpacePlot(double width, double height) {
        this.width = width;
        this.height = height;
    }

    /**
     * A picture of a space that runs from 0 to these lengths.
     *
     * @throws IllegalArgumentException unless both are finite and above 0, and neither is over 10 times the other
     */
    public static SpacePlot of(double width, double height) {
        if (!(width > 0 && width / height >= 0.1 && width / height <= 10)) {
            throw new IllegalArgumentException("Cannot draw a space of " + width + " by " + height
                    + ". Give finite lengths above 0, of which neither is over 10 times the other.");
        }
        return new SpacePlot(width, height);
    }

    /**
     * Copies the positions of a query's matches, which are drawn over those of earlier calls. New groups get their
     * colours in the order of their names.
     *
     * @param group names each one's entry in the legend
     * @throws IllegalArgumentException if there would be more than 8 groups, or a position is not finite
     */
    public SpacePlot add(Query agents, Function<Row, String> group, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
        Map<String, Group> added = new TreeMap<>();
        for (Row row : agents) {
            double atX = x.applyAsDouble(row);
            double atY = y.applyAsDouble(row);
            if (!Double.isFinite(atX + atY)) {
                throw new IllegalArgumentException(row.entity() + " is at (" + atX + ", " + atY
                        + "). Look for a division by zero in what moves it.");
            }
            Group own = added.computeIfAbsent(
                    requireNonNull(group.apply(row), "The group's name is null."),
                    first -> new Group(new ArrayList<>(), new ArrayList<>()));
            own.xs.add(atX);
            own.ys.add(atY);
        }
        Charts.requireFew(
                Stream.concat(groups.keySet().stream(), added.keySet().stream())
                        .distinct()
                        .toList(),
                "Join some of the groups.");
        added.forEach((name, more) -> groups.merge(name, more, (first, second) -> {
            first.xs.addAll(second.xs);
            first.ys.addAll(second.ys);
            return first;
        }));
        return this;
    }

    /** Sets the title, of which there is none by default. */
    public SpacePlot title(String text) {
        title = requireNonNull(text, "The title is null.");
        return this;
    }

    /** Writes a PNG. */
    public void writeTo(Path png) throws IOException {
        double scale = SIDE / Math.max(width, height);
        // The library sizes the plot area by what its labels leave, which only a first drawing shows.
        XYChart trial = chart(900, 900, scale);
        Rectangle2D area = Charts.plotAreaOf(trial);
        Charts.write(
                chart(
                        (int) Math.round(900 - area.getWidth() + scale * width),
                        (int) Math.round(900 - area.getHeight() + scale * height),
                        scale),
                png);
    }

    private XYChart chart(int chartWidth, int chartHeight, double scale) {
        XYChart chart = Charts.create(chartWidth, chartHeight, title, "x", "y");
        int agents = groups.values().stream().mapToInt(group -> group.xs.size()).sum();
        chart.getStyler()
                .setDefaultSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter)
                .setXAxisMin(0.0)
                .setXAxisMax(width)
                .setYAxisMin(0.0)
                .setYAxisMax(height)
                .setPlotGridLinesVisible(false)
                .setPlotContentSize(0.98)
                .setLegendVisible(groups.size() > 1)
                .setMarkerSize((int) Math.max(1, Math.min(6, 0.8 * scale * Math.sqrt(width * height / agents))));
        // The library draws no axes without a series.
        chart.addSeries("\0", new double[] {0}, new double[] {0})
                .setMarker(SeriesMarkers.NONE)
                .setShowInLegend(false);
        groups.forEach((name, group) -> {
            Color colour = Charts.colour(chart.getSeriesMap().size() - 1, 255);
            chart.addSeries(name + " (" + group.xs.size() + ")", group.xs, group.ys)
                    .setMarker(SeriesMarkers.CIRCLE)
                    .setMarkerColor(colour);
        });
        return chart;
    }
}
