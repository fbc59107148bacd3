package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Plots columns of a CSV file against another, such as a count against {@code step} or a result against a parameter.
 * Rows with the same x are replicates: the line is their mean, and the band runs from their 5th to their 95th
 * percentile. A row whose x or y is empty or not finite is left out.
 *
 * <p>It is for one thread at a time, and needs no display.
 */
public final class LinePlot {
    private static final int MOST_MARKED_POINTS = 30;

    private final Path csv;
    private final String x;
    private final List<String> ys;
    private @Nullable String group;
    private String title = "";
    private String xLabel;
    private String yLabel;

    private LinePlot(Path csv, String x, List<String> ys) {
        this.csv = requireNonNull(csv, "The file is null.");
        this.x = requireNonNull(x, "The column is null.");
        this.ys = ys;
        xLabel = x;
        yLabel = String.join(", ", ys);
    }

    /** A plot with a line for each column of y. */
    public static LinePlot of(Path csv, String x, String y, String... moreYs) {
        return new LinePlot(
                csv,
                x,
                Stream.concat(List.of(y).stream(), List.of(moreYs).stream())
                        .distinct()
                        .toList());
    }

    /** Draws lines of their own for each value of a column. */
    public LinePlot splitBy(String column) {
        group = requireNonNull(column, "The column is null.");
        return this;
    }

    /** Sets the title, of which there is none by default. */
    public LinePlot title(String text) {
        title = requireNonNull(text, "The title is null.");
        return this;
    }

    /** Labels the axes, which by default show the columns' names. */
    public LinePlot labels(String xText, String yText) {
        xLabel = requireNonNull(xText, "The label is null.");
        yLabel = requireNonNull(yText, "The label is null.");
        return this;
    }

    /**
     * Reads the file, as {@link Csv} does, and writes a PNG.
     *
     * @throws IOException also if a column is missing or not numeric, or there is no row to plot
     * @throws IllegalArgumentException if there would be more than 8 lines
     */
    public void writeTo(Path png) throws IOException {
        Charts.write(chart(), png);
    }

    XYChart chart() throws IOException {
        Map<String, SortedMap<Double, List<Double>>> lines = read();
        if (lines.isEmpty()) {
            throw new IOException(
                    csv + " has no row with numbers for " + x + " and " + yLabel + ", so there is nothing to plot.");
        }
        Charts.requireFew(lines.keySet(), "Split by a column with fewer values.");
        XYChart chart = Charts.create(720, 440, title, xLabel, yLabel);
        chart.getStyler().setLegendVisible(lines.size() > 1).setMarkerSize(6);
        List<String> names = List.copyOf(lines.keySet());
        // Bands come first, so that none covers a line.
        for (int line = 0; line < names.size(); line++) {
            addBand(chart, line, requireNonNull(lines.get(names.get(line))));
        }
        for (int line = 0; line < names.size(); line++) {
            addMean(chart, line, names.get(line), requireNonNull(lines.get(names.get(line))));
        }
        // Where all x are evenly spaced, the library picks ticks among them, such as 9, 18 and 27. One unseen point
        // between two gets round ones.
        XYSeries mean = requireNonNull(chart.getSeriesMap().get(names.get(0)));
        double between = mean.getXMin() + (mean.getXMax() - mean.getXMin()) / Math.PI;
        chart.addSeries("\0", new double[] {between}, new double[] {mean.getYMin()})
                .setMarker(SeriesMarkers.NONE)
                .setShowInLegend(false);
        return chart;
    }

    private Map<String, SortedMap<Double, List<Double>>> read() throws IOException {
        List<String> numeric = Stream.concat(Stream.of(x), ys.stream()).toList();
        Sheet sheet = new Sheet(
                csv, Stream.concat(numeric.stream(), Stream.ofNullable(group)).toList());
        List<Integer> columns = new ArrayList<>();
        for (String name : numeric) {
            columns.add(sheet.require(name));
        }
        int groupColumn = group == null ? -1 : sheet.require(group);
        Numbers numbers = new Numbers(sheet, columns);
        Map<String, SortedMap<Double, List<Double>>> lines = new LinkedHashMap<>();
        sheet.forEachRow(row -> {
            double[] values = new double[columns.size()];
            for (int at = 0; at < values.length; at++) {
                values[at] = row.cell(columns.get(at)).isEmpty()
                        ? Double.NaN
                        : numbers.read(row, columns.get(at), Double.class).doubleValue();
            }
            for (int y = 1; y < values.length; y++) {
                if (Double.isFinite(values[0]) && Double.isFinite(values[y])) {
                    String name = group == null
                            ? numeric.get(y)
                            : (ys.size() > 1 ? numeric.get(y) + ", " : "") + group + " = "
                                    + CsvText.unguarded(row.cell(groupColumn));
                    lines.computeIfAbsent(name, first -> new TreeMap<>())
                            .computeIfAbsent(values[0], first -> new ArrayList<>())
                            .add(values[y]);
                }
            }
        });
        return lines;
    }

    /** The outline runs along the top and back along the bottom. */
    private static void addBand(XYChart chart, int line, SortedMap<Double, List<Double>> points) {
        Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        double[] xs = new double[2 * points.size()];
        double[] ys = new double[xs.length];
        int top = 0;
        for (Map.Entry<Double, List<Double>> point : points.entrySet()) {
            int bottom = xs.length - 1 - top;
            percentile.setData(
                    point.getValue().stream().mapToDouble(Double::doubleValue).toArray());
            xs[top] = point.getKey();
            xs[bottom] = point.getKey();
            ys[bottom] = percentile.evaluate(5);
            ys[top++] = percentile.evaluate(95);
        }
        XYSeries band = chart.addSeries("\0band " + line, xs, ys);
        // At a single x the band has no area, and its outline shows as a bar.
        band.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.PolygonArea)
                .setMarker(SeriesMarkers.NONE)
                .setLineColor(Charts.colour(line, points.size() == 1 ? 110 : 0))
                .setFillColor(Charts.colour(line, 50))
                .setShowInLegend(false);
    }

    private static void addMean(XYChart chart, int line, String name, SortedMap<Double, List<Double>> points) {
        List<Double> means = points.values().stream()
                .map(values -> values.stream().collect(Collectors.averagingDouble(Double::doubleValue)))
                .toList();
        chart.addSeries(name, List.copyOf(points.keySet()), means)
                .setMarker(points.size() > MOST_MARKED_POINTS ? SeriesMarkers.NONE : SeriesMarkers.CIRCLE)
                .setMarkerColor(Charts.colour(line, 255))
                .setLineColor(Charts.colour(line, 255))
                .setLineStyle(SeriesLines.SOLID);
    }
}
