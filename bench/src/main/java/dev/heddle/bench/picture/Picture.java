package dev.heddle.bench.picture;

import dev.heddle.bench.ecosystem.Scene;
import dev.heddle.bench.ecosystem.Species;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * The whole world above a legend, at one size. If the animals are too small to show headings, an inset enlarges the
 * middle.
 */
public final class Picture {
    static final int SIDE = 1600;
    static final int LEGEND_HEIGHT = 72;

    private static final int MARGIN = 32;
    private static final int INSET_SIDE = 600;
    private static final double INSET_PIXELS_PER_UNIT = 4.5;

    private Picture() {}

    /** Writes a PNG. The file is not touched until the picture is complete. */
    public static void write(Scene scene, Path file) throws IOException {
        // Otherwise Java 2D connects to any display that the environment names.
        System.setProperty("java.awt.headless", "true");
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(draw(scene), "png", stream);
        }
        Files.write(file, png.toByteArray());
    }

    private static BufferedImage draw(Scene scene) {
        BufferedImage image = new BufferedImage(SIDE, SIDE + LEGEND_HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = Look.penFor(image);
        View whole = new View(scene, scene.side(), SIDE);
        pen.drawImage(whole.draw(), 0, 0, null);
        if (!whole.showsHeadings()) {
            drawInset(pen, scene);
        }
        drawLegend(pen);
        pen.dispose();
        return image;
    }

    private static void drawInset(Graphics2D pen, Scene scene) {
        double units = INSET_SIDE / INSET_PIXELS_PER_UNIT;
        int corner = SIDE - MARGIN - INSET_SIDE;
        pen.drawImage(new View(scene, units, INSET_SIDE).draw(), corner, corner, null);
        double width = units / scene.side() * SIDE;
        double start = (SIDE - width) / 2;
        Path2D frames = new Path2D.Double(new Rectangle2D.Double(corner, corner, INSET_SIDE, INSET_SIDE));
        frames.append(new Rectangle2D.Double(start, start, width, width), false);
        frames.append(new Line2D.Double(start + width, start + width, corner, corner), false);
        outline(pen, frames);
    }

    private static void outline(Graphics2D pen, Shape shape) {
        pen.setColor(Look.BACKGROUND);
        pen.setStroke(new BasicStroke(9));
        pen.draw(shape);
        pen.setColor(Look.INK);
        pen.setStroke(new BasicStroke(3));
        pen.draw(shape);
    }

    private static void drawLegend(Graphics2D pen) {
        pen.setColor(Look.BACKGROUND);
        pen.fillRect(0, SIDE, SIDE, LEGEND_HEIGHT);
        int middle = SIDE + LEGEND_HEIGHT / 2;
        int x = MARGIN;
        for (Species species : Species.values()) {
            pen.setColor(Look.colourOf(species));
            pen.fill(Look.dart(x + 14, middle, 0, 28));
            x = Lettering.write(pen, species.name(), x + 44, middle) + 2 * MARGIN;
        }
        int rampWidth = 120;
        for (int step = 0; step < rampWidth; step++) {
            pen.setColor(Look.grass((double) step / (rampWidth - 1)));
            pen.fillRect(x + step, middle - 12, 1, 24);
        }
        Lettering.write(pen, "GRASS", x + rampWidth + 16, middle);
    }
}
