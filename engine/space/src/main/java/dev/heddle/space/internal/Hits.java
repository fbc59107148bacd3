package dev.heddle.space.internal;

import dev.heddle.Entity;
import java.util.Arrays;

/**
 * What one thread's latest search has found. Candidates are added without a branch, since no processor can guess which
 * of them pass, and a wrong guess costs as much as ten candidates.
 */
public class Hits {
    public final Index index;

    /** Rises with each search, so that the results of an earlier one can be refused. */
    public int search;

    public int[] places = new int[64];
    public int count;

    // The centre.
    public double x;
    public double y;
    public double z;

    /** Whether the shortest way to some hit may lead across an edge. */
    public boolean crossesEdge;

    /** The place that is left out, or {@link Points#NOWHERE}. */
    int own;

    /** Where {@link FixedPoints} looks first for the next centre. */
    int nextInInput;

    public Hits(Index index) {
        this.index = index;
    }

    /** Starts a search around a point. */
    public final void centreOn(double atX, double atY, double atZ) {
        begin(index.shape.ofCentre(0, atX), index.shape.ofCentre(1, atY), index.shape.ofCentre(2, atZ), Points.NOWHERE);
    }

    /** Starts a search around a member, which it leaves out. */
    public final void centreOn(long id) {
        if (!index.centre(id, this)) {
            throw notAMember(id);
        }
    }

    private IllegalArgumentException notAMember(long id) {
        return new IllegalArgumentException(Entity.fromBits(id) + " is not in " + index.shape
                + ", or was not when that was last indexed. Search around its position instead.");
    }

    final void begin(double atX, double atY, double atZ, int place) {
        search++;
        count = 0;
        x = atX;
        y = atY;
        z = atZ;
        own = place;
    }

    final int[] roomFor(int more) {
        if (count + more > places.length) {
            places = Arrays.copyOf(places, Points.grown(count + more));
        }
        return places;
    }

    /** 0 for the place that is left out, and 1 for any other. */
    static int differs(int place, int own) {
        return ((place ^ own) | -(place ^ own)) >>> 31;
    }

    /**
     * Takes the searching entity out of the hits, where it is known to be, at or after some index. That is quicker than
     * testing each candidate.
     */
    final void dropOwn(int from) {
        if (own != Points.NOWHERE) {
            int at = from;
            while (places[at] != own) {
                at++;
            }
            places[at] = places[--count];
        }
    }

    final void add(int place) {
        roomFor(1)[count] = place;
        count += differs(place, own);
    }

    /** Adds a rectangle of places, of which those below 0 stand for empty cells. */
    final void addOccupants(int[] occupants, int corner, int columns, int lines) {
        int[] found = roomFor(columns * lines);
        int width = index.shape.width();
        int total = count;
        for (int line = 0; line < lines; line++) {
            for (int cell = corner + line * width, end = cell + columns; cell != end; cell++) {
                int place = occupants[cell];
                found[total] = place;
                total += differs(place, own) & (~place >>> 31);
            }
        }
        count = total;
    }

    /**
     * Finds those in the square, or else the diamond, of cells around the centre. Where a grid wraps, each cell counts
     * once.
     */
    public final void findInCells(int radius, boolean isSquare) {
        Shape shape = index.shape;
        if (radius < 0) {
            throw new IllegalArgumentException(
                    "The radius of a search in " + shape + " is " + radius + "; give 0 or more.");
        }
        int width = shape.width();
        int height = shape.height();
        long centreX = (long) x;
        long centreY = (long) y;
        if (isSquare
                && centreX >= radius
                && centreY >= radius
                && centreX + radius < width
                && centreY + radius < height) {
            crossesEdge = false;
            index.collect(
                    (int) (centreY - radius) * width + (int) (centreX - radius), 2 * radius + 1, 2 * radius + 1, this);
            return;
        }
        crossesEdge = shape.wraps;
        long top = shape.wraps ? centreY - Math.min(radius, (height - 1) / 2) : Math.max(0, centreY - radius);
        long bottom = shape.wraps ? centreY + Math.min(radius, height / 2) : Math.min(height - 1, centreY + radius);
        for (long line = top; line <= bottom; line++) {
            long reach = isSquare ? radius : radius - Math.abs(line - centreY);
            int start = width * (int) (line < 0 ? line + height : line >= height ? line - height : line);
            long left = centreX - (shape.wraps ? Math.min(reach, (width - 1) / 2) : reach);
            long end = centreX + (shape.wraps ? Math.min(reach, width / 2) : reach) + 1;
            if (left < width && end > 0) {
                index.collect(
                        start + (int) Math.max(0, left), (int) (Math.min(width, end) - Math.max(0, left)), 1, this);
            }
            if (shape.wraps && (left < 0 || end > width)) {
                index.collect(
                        start + (int) (left < 0 ? left + width : 0), (int) (left < 0 ? -left : end - width), 1, this);
            }
        }
    }
}
