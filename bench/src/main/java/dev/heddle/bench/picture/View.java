package dev.heddle.bench.picture;

import dev.heddle.bench.ecosystem.Scene;
import dev.heddle.bench.ecosystem.Species;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;

/** A square in the middle of the world, so many units wide, drawn so many pixels wide. */
record View(Scene scene, double units, int pixels) {
    /** A shorter dart is a smudge. */
    private static final double LEAST_DART_PIXELS = 4.5;

    /** A dot of this part of a dart's length covers about as much ground. */
    private static final double DOT_PER_DART = 0.55;

    boolean showsHeadings() {
        return lengthOf(Species.PREY) >= LEAST_DART_PIXELS;
    }

    BufferedImage draw() {
        BufferedImage image = new BufferedImage(pixels, pixels, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < pixels; y++) {
            for (int x = 0; x < pixels; x++) {
                image.setRGB(
                        x, y, Look.grass(scene.grassAt(toWorld(x), toWorld(y))).getRGB());
            }
        }
        Graphics2D pen = Look.penFor(image);
        drawAll(pen, Species.PREY);
        drawAll(pen, Species.PREDATOR);
        pen.dispose();
        return image;
    }

    private void drawAll(Graphics2D pen, Species species) {
        double length = lengthOf(species);
        pen.setColor(Look.colourOf(species));
        scene.forEach(species, (x, y, dx, dy) -> {
            double across = toPixels(x);
            double down = toPixels(y);
            if (Math.min(across, down) > -length && Math.max(across, down) < pixels + length) {
                pen.fill(
                        showsHeadings()
                                ? Look.dart(across, down, Math.atan2(dy, dx), length)
                                : dot(across, down, length * DOT_PER_DART));
            }
        });
    }

    private static Shape dot(double x, double y, double width) {
        return new Ellipse2D.Double(x - width / 2, y - width / 2, width, width);
    }

    /** In pixels. Animals shrink more slowly than the world does as it is zoomed out, until they become dots. */
    private double lengthOf(Species species) {
        double scale = pixels / units;
        double prey = Math.min(2.6 * scale, 3.4 * Math.pow(scale, 0.7));
        return species == Species.PREY ? prey : 1.6 * prey;
    }

    private double toWorld(int pixel) {
        return scene.side() / 2.0 + ((pixel + 0.5) / pixels - 0.5) * units;
    }

    private double toPixels(float coordinate) {
        return ((coordinate - scene.side() / 2.0) / units + 0.5) * pixels;
    }
}
