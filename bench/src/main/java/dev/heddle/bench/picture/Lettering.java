package dev.heddle.bench.picture;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;

/** The legend's few capitals, as strokes. Java 2D's own text fails on a machine that has no fonts. */
final class Lettering {
    private static final int PIXELS_PER_STEP = 3;
    private static final int ADVANCE = 19;

    private Lettering() {}

    /** Writes a word from a left edge along a middle line, and returns its right edge. */
    static int write(Graphics2D pen, String word, int left, int middle) {
        Path2D path = new Path2D.Double();
        for (int index = 0; index < word.length(); index++) {
            for (String stroke : strokesOf(word.charAt(index)).split(",", -1)) {
                trace(path, stroke, left + index * ADVANCE, middle - 3 * PIXELS_PER_STEP);
            }
        }
        pen.setColor(Look.INK);
        pen.setStroke(new BasicStroke(2.2f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        pen.draw(path);
        return left + word.length() * ADVANCE;
    }

    private static void trace(Path2D path, String stroke, int left, int top) {
        String[] points = stroke.split(" ", -1);
        for (int index = 0; index < points.length; index++) {
            int x = left + (points[index].charAt(0) - '0') * PIXELS_PER_STEP;
            int y = top + (points[index].charAt(1) - '0') * PIXELS_PER_STEP;
            if (index == 0) {
                path.moveTo(x, y);
            } else {
                path.lineTo(x, y);
            }
        }
    }

    /** Commas separate strokes. A point is two digits: 0 to 4 across, and 0 to 6 down. */
    private static String strokesOf(char letter) {
        return switch (letter) {
            case 'A' -> "06 20 46,14 34";
            case 'D' -> "00 30 41 45 36 06 00";
            case 'E' -> "40 00 06 46,03 33";
            case 'G' -> "41 30 10 01 05 16 36 45 43 23";
            case 'O' -> "10 30 41 45 36 16 05 01 10";
            case 'P' -> "06 00 30 41 42 33 03";
            case 'R' -> "06 00 30 41 42 33 03,23 46";
            case 'S' -> "41 30 10 01 02 13 33 44 45 36 16 05";
            case 'T' -> "00 40,20 26";
            case 'Y' -> "00 23 40,23 26";
            default -> throw new IllegalArgumentException("The letter '" + letter + "' has no strokes; add them.");
        };
    }
}
