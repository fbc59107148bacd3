package dev.heddle.bench.picture;

import dev.heddle.bench.ecosystem.Species;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;

/** The colours and shapes that the world and its legend share. They differ in lightness too, for the colour-blind. */
final class Look {
    static final Color BACKGROUND = new Color(0x0B1215);
    static final Color INK = new Color(0xDDE5DC);

    private static final Color PREY = new Color(0xF6F3DF);
    private static final Color PREDATOR = new Color(0xFF7433);
    private static final Color BARE = new Color(0x14222A);
    private static final Color LUSH = new Color(0x2F7A47);

    private Look() {}

    static Graphics2D penFor(BufferedImage image) {
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        return pen;
    }

    static Color colourOf(Species species) {
        return species == Species.PREY ? PREY : PREDATOR;
    }

    /** The ground under an amount of grass from 0 to 1. */
    static Color grass(double amount) {
        return new Color(
                mix(BARE.getRed(), LUSH.getRed(), amount),
                mix(BARE.getGreen(), LUSH.getGreen(), amount),
                mix(BARE.getBlue(), LUSH.getBlue(), amount));
    }

    /** An arrowhead around a point, whose heading is in radians. */
    static Shape dart(double x, double y, double heading, double length) {
        Path2D dart = new Path2D.Double();
        dart.moveTo(0.55, 0);
        dart.lineTo(-0.45, 0.32);
        dart.lineTo(-0.25, 0);
        dart.lineTo(-0.45, -0.32);
        dart.closePath();
        AffineTransform place = AffineTransform.getTranslateInstance(x, y);
        place.rotate(heading);
        place.scale(length, length);
        dart.transform(place);
        return dart;
    }

    private static int mix(int from, int to, double part) {
        return (int) Math.round(from + (to - from) * part);
    }
}
