package dev.heddle.experiment;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;

/** The look that all plots share. */
final class Charts {
    /** The palette of Okabe and Ito, which colour-blind readers can tell apart. */
    private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xE69F00, 0xCC79A7, 0x56B4E9, 0x000000, 0x999999
    };

    /** Pixels for each point, which makes 300 to the inch at the width of a page. */
    private static final int SCALE = 3;

    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private Charts() {}

    static XYChart create(int width, int height, String title, String xLabel, String yLabel) {
        XYChart chart = new XYChart(width, height);
        chart.setTitle(title);
        chart.setXAxisTitle(xLabel);
        chart.setYAxisTitle(yLabel);
        XYStyler style = chart.getStyler();
        style.setChartBackgroundColor(Color.WHITE)
                .setChartTitleFont(FONT.deriveFont(Font.BOLD, 15))
                .setLegendFont(FONT)
                .setLegendBorderColor(Color.WHITE)
                .setLegendPosition(Styler.LegendPosition.OutsideE)
                .setChartPadding(14);
        style.setAxisTitleFont(FONT.deriveFont(14f))
                .setAxisTickLabelsFont(FONT)
                .setLocale(Locale.ROOT)
                .setPlotGridLinesColor(new Color(0xE8E8E8))
                .setPlotGridLinesStroke(new BasicStroke(0.7f));
        style.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right)
                .setXAxisTickMarkSpacingHint(70)
                .setChartTitlePadding(12);
        return chart;
    }

    static Color colour(int series, int alpha) {
        return new Color(alpha << 24 | COLOURS[series], true);
    }

    static void requireFew(Collection<String> series, String fix) {
        if (series.size() > COLOURS.length) {
            throw new IllegalArgumentException("The plot would need " + series.size()
                    + " colours, and a reader can tell at most " + COLOURS.length + " apart. " + fix);
        }
    }

    /** The library would write 0.05 as ".05". It is left to choose for tiny and huge spans, where it uses exponents. */
    private static @Nullable String tickPattern(
            XYChart chart, ToDoubleFunction<XYSeries> least, ToDoubleFunction<XYSeries> most) {
        Collection<XYSeries> series = chart.getSeriesMap().values();
        double span = series.stream().mapToDouble(most).max().orElse(0)
                - series.stream().mapToDouble(least).min().orElse(0);
        return span >= 1e-4 && span < 1e5 ? "0.##########" : null;
    }

    static void write(XYChart chart, Path file) throws IOException {
        chart.getStyler()
                .setXAxisDecimalPattern(tickPattern(chart, XYSeries::getXMin, XYSeries::getXMax))
                .setYAxisDecimalPattern(tickPattern(chart, XYSeries::getYMin, XYSeries::getYMax));
        BufferedImage image =
                new BufferedImage(SCALE * chart.getWidth(), SCALE * chart.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(SCALE, SCALE);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        chart.paint(graphics, chart.getWidth(), chart.getHeight());
        graphics.dispose();
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
    }

    /** Draws a chart for no other purpose than to see how large its plot area comes out. */
    static java.awt.geom.Rectangle2D plotAreaOf(XYChart chart) {
        Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
        chart.paint(graphics, chart.getWidth(), chart.getHeight());
        graphics.dispose();
        XYStyler style = chart.getStyler();
        return new Rectangle2D.Double(
                0,
                0,
                (chart.getScreenXFromChart(style.getXAxisMax()) - chart.getScreenXFromChart(0))
                        / style.getPlotContentSize(),
                (chart.getScreenYFromChart(0) - chart.getScreenYFromChart(style.getYAxisMax()))
                        / style.getPlotContentSize());
    }
}
