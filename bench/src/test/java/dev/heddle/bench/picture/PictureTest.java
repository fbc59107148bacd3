package dev.heddle.bench.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.bench.Main;
import dev.heddle.bench.ecosystem.Ecosystem;
import dev.heddle.bench.ecosystem.Scene;
import dev.heddle.bench.ecosystem.Species;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PictureTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, false", "20000, false", "100000, true"})
    void anyWorldHasOneSizeAndALargeOneHasAnInset(int founders, boolean inset) throws IOException {
        BufferedImage image = draw(scene(founders, 0));

        assertThat(image.getWidth()).isEqualTo(Picture.SIDE);
        assertThat(image.getHeight()).isEqualTo(Picture.SIDE + Picture.LEGEND_HEIGHT);
        assertThat(colours(image, 0, Picture.SIDE).contains(Look.BACKGROUND))
                .as("an inset's frame")
                .isEqualTo(inset);
        assertThat(colours(image, Picture.SIDE, Picture.LEGEND_HEIGHT))
                .contains(Look.INK, Look.colourOf(Species.PREY), Look.colourOf(Species.PREDATOR), Look.grass(1));
    }

    @Test
    void eachAnimalIsDrawnWhereItIsAndPointsWhereItGoes() throws IOException {
        Scene scene = scene(32, 0);
        BufferedImage image = draw(scene);
        double scale = Picture.SIDE / scene.side();

        for (Species species : Species.values()) {
            List<Color> noses = new ArrayList<>();
            List<Color> notches = new ArrayList<>();
            double reach = species == Species.PREY ? 22 : 35;
            scene.forEach(species, (x, y, dx, dy) -> {
                double step = reach / Math.hypot(dx, dy);
                noses.add(colourAt(image, x * scale + dx * step, y * scale + dy * step));
                notches.add(colourAt(image, x * scale - dx * step, y * scale - dy * step));
            });
            // Animals may overlap each other, or an edge.
            int all = species.foundersAmong(32);
            assertThat(noses)
                    .hasSize(all)
                    .filteredOn(Look.colourOf(species)::equals)
                    .hasSizeGreaterThan(all * 3 / 4);
            assertThat(notches).filteredOn(Look.colourOf(species)::equals).hasSizeLessThanOrEqualTo(all / 4);
        }
    }

    @Test
    void grazedGroundLooksDifferentFromLushGround() throws IOException {
        assertThat(colours(draw(scene(200, 250)), 0, Picture.SIDE)).contains(Look.grass(0.05), Look.grass(0.95));
        assertThat(colours(draw(scene(200, 0)), 0, Picture.SIDE)).doesNotContain(Look.grass(0.05), Look.grass(0.95));
    }

    @Test
    void needsNoDisplayAndNoFontsAndWarnsOfNothing() throws IOException, InterruptedException {
        Path picture = folder.resolve("world.png");
        Path errors = folder.resolve("errors");
        Path classes = folder.resolve("classes");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "simulate",
                        "--entities=50",
                        "--frames=1",
                        "--threads=1",
                        "--picture=" + picture)
                .redirectOutput(classes.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            child.destroyForcibly();
        }

        assertThat(child.exitValue()).isZero();
        assertThat(picture).isNotEmptyFile();
        assertThat(Files.readAllLines(errors)).allMatch(line -> line.endsWith("#]") || line.startsWith("Picked up "));
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("HeadlessGraphicsEnvironment"))
                .noneMatch(line -> line.contains("FontManager"));
    }

    private static Scene scene(int founders, int frames) {
        try (Ecosystem ecosystem = Ecosystem.start(App.builder().threads(1), founders, 1)) {
            for (int frame = 0; frame < frames; frame++) {
                ecosystem.advance();
            }
            return ecosystem.scene();
        }
    }

    private BufferedImage draw(Scene scene) throws IOException {
        Path file = folder.resolve("world.png");
        Picture.write(scene, file);
        return ImageIO.read(file.toFile());
    }

    private static Color colourAt(BufferedImage image, double x, double y) {
        return new Color(image.getRGB(Math.floorMod((int) x, Picture.SIDE), Math.floorMod((int) y, Picture.SIDE)));
    }

    private static List<Color> colours(BufferedImage image, int top, int height) {
        return Arrays.stream(image.getRGB(0, top, Picture.SIDE, height, null, 0, Picture.SIDE))
                .distinct()
                .mapToObj(Color::new)
                .toList();
    }
}
