package dev.heddle.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.app.App;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;

class PlotsTest {
    record At(double x, double y) {}

    @TempDir
    Path folder;

    @Test
    void theLineIsTheMeanAndTheBandHoldsNineTenthsOfTheReplicates() throws IOException {
        Path csv = Files.writeString(
                folder.resolve("runs.csv"),
                IntStream.rangeClosed(0, 100)
                        .mapToObj(value -> "2,a," + value + "\n1,a,7\n1,b,NaN\n1,b,3\n")
                        .collect(Collectors.joining("", "step,kind,count\n", "")));
        LinePlot plot = LinePlot.of(csv, "step", "count").splitBy("kind");
        Map<String, XYSeries> series = plot.chart().getSeriesMap();
        assertThat(series.get("kind = a").getYData()).containsExactly(7, 50);
        assertThat(series.get("kind = b").getYData()).containsExactly(3);
        assertThat(series.values().iterator().next().getYData()).containsExactly(7, 95, 5, 7);
        plot.writeTo(folder.resolve("plot.png"));
        assertThat(pixelsOf(folder.resolve("plot.png"), 0).getCount()).isGreaterThan(1_000);
    }

    @Test
    void aSmallTickKeepsItsLeadingZeroAndAHugeOneItsExponent() throws IOException {
        XYChart chart = LinePlot.of(Files.writeString(folder.resolve("runs.csv"), "x,y\n0,0\n0.2,3e12\n"), "x", "y")
                .chart();
        Charts.write(chart, folder.resolve("plot.png"));

        assertThat(new DecimalFormat(
                                chart.getStyler().getXAxisDecimalPattern(),
                                DecimalFormatSymbols.getInstance(Locale.ROOT))
                        .format(0.05))
                .isEqualTo("0.05");
        assertThat(chart.getStyler().getYAxisDecimalPattern()).isNull();
    }

    @Test
    void aSquareLooksSquareAndHasAColourForEachGroup() throws IOException {
        try (App app = App.builder().build()) {
            app.world().spawn(new At(10, 10));
            app.world().spawn(new At(40, 40));
            Query all = app.world().query();
            Read<At> at = all.read(At.class);
            Path png = folder.resolve("space.png");
            SpacePlot.of(200, 50)
                    .title("Two")
                    .add(all, row -> "both", row -> at.get(row).x, row -> at.get(row).y)
                    .writeTo(png);
            BufferedImage image = ImageIO.read(png.toFile());
            IntSummaryStatistics pixels = pixelsOf(png, 0);
            int across = pixels.getMin() % image.getWidth() - pixels.getMax() % image.getWidth();
            int up = pixels.getMax() / image.getWidth() - pixels.getMin() / image.getWidth();
            assertThat(across).isGreaterThan(150).isCloseTo(up, within(25));
            SpacePlot.of(50, 50)
                    .add(all, row -> row.entity().toString(), row -> at.get(row).x, row -> at.get(row).y)
                    .writeTo(png);
            assertThat(pixelsOf(png, 1).getCount()).isPositive();
        }
    }

    /** Where a series' colour is, counted line by line. */
    private static java.util.IntSummaryStatistics pixelsOf(Path png, int series) throws IOException {
        BufferedImage image = ImageIO.read(png.toFile());
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        int colour = Charts.colour(series, 255).getRGB();
        return IntStream.range(0, pixels.length)
                .filter(at -> pixels[at] == colour)
                .summaryStatistics();
    }

    @Test
    void whatCannotBePlottedIsNamed() throws IOException {
        Path csv = Files.writeString(
                folder.resolve("runs.csv"),
                IntStream.range(0, 9).mapToObj(row -> row + ",1,\n").collect(Collectors.joining("", "x,y,none\n", "")));
        Path png = folder.resolve("plot.png");
        assertThatIOException()
                .isThrownBy(() -> LinePlot.of(csv, "x", "z").writeTo(png))
                .withMessageContaining("no column z");
        assertThatIOException()
                .isThrownBy(() -> LinePlot.of(csv, "x", "none").writeTo(png))
                .withMessageContaining("nothing to plot");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LinePlot.of(csv, "x", "y").splitBy("x").writeTo(png))
                .withMessageContaining("9 colours");
        assertThat(png).doesNotExist();
    }
}
