package dev.heddle.space.internal;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.Arrays;

/** The edges of a space. It is immutable. */
public final class Shape {
    /** Far enough for any model, and near enough that squared distances cannot overflow. */
    static final double FARTHEST = 1e150;

    private static final int MOST_CELLS = 1 << 28;

    public final String name;
    public final int axes;
    public final boolean wraps;
    public final boolean isGrid;
    public final boolean onePerCell;

    /** By axis. It is infinite if the space is unbounded. */
    private final double[] size;

    private final int width;
    private final int height;
    private final double lowest;
    private final double[] highest = new double[3];

    private Shape(String name, int axes, double[] size, boolean wraps, boolean isGrid, boolean onePerCell) {
        if (requireNonNull(name, "The name is null.").isBlank()) {
            throw new IllegalArgumentException("The name of a space is blank; give it one that errors can show.");
        }
        this.name = name;
        this.axes = axes;
        this.wraps = wraps;
        this.isGrid = isGrid;
        this.onePerCell = onePerCell;
        this.size = new double[3];
        Arrays.setAll(this.size, axis -> axis < size.length ? size[axis] : Double.POSITIVE_INFINITY);
        width = (int) this.size[0];
        height = (int) this.size[1];
        lowest = size.length == 0 ? -FARTHEST : 0;
        Arrays.setAll(
                highest,
                axis -> axis >= size.length ? FARTHEST : wraps || isGrid ? Math.nextDown(size[axis]) : size[axis]);
    }

    public static Shape unbounded(String name, int axes) {
        return new Shape(name, axes, new double[0], false, false, false);
    }

    public static Shape ofGrid(String name, int width, int height, boolean wraps, boolean onePerCell) {
        requireCells(width, height);
        return new Shape(name, 2, new double[] {width, height}, wraps, true, onePerCell);
    }

    public static void requireCells(int width, int height) {
        if (width < 1 || height < 1 || (long) width * height > MOST_CELLS) {
            throw new IllegalArgumentException("A grid of " + width + " by " + height
                    + " is not possible. Give it from 1 to " + MOST_CELLS + " cells, or use a Space.");
        }
    }

    public Shape sized(double[] newSize, boolean newWraps) {
        if (newSize.length != axes || !Arrays.stream(newSize).allMatch(length -> length > 0 && length <= FARTHEST)) {
            throw new IllegalArgumentException("The size of " + this + " is " + Arrays.toString(newSize) + "; give "
                    + axes + " finite lengths above 0.");
        }
        return new Shape(name, axes, newSize, newWraps, false, false);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** The distance after which an axis repeats, which is infinite unless it wraps. */
    public double period(int axis) {
        return wraps ? size[axis] : Double.POSITIVE_INFINITY;
    }

    /** An offset along an axis that wraps, by the shorter way round. */
    public double shortest(int axis, double offset) {
        return Math.abs(offset) > size[axis] / 2 ? offset - Math.copySign(size[axis], offset) : offset;
    }

    public static double wrap(double coordinate, double size) {
        if (coordinate >= 0 && coordinate < size) {
            return coordinate;
        }
        double rest = coordinate % size;
        // Adding the size to a tiny negative number rounds to the size itself.
        return rest >= 0 ? rest : Math.min(rest + size, Math.nextDown(size));
    }

    /** An entity's coordinate as the index holds it. */
    public double admit(int axis, double coordinate, long id) {
        return coordinate >= lowest && coordinate <= highest[axis] ? coordinate : admitOutside(axis, coordinate, id);
    }

    private double admitOutside(int axis, double coordinate, long id) {
        if (wraps && Double.isFinite(coordinate)) {
            return wrap(coordinate, size[axis]);
        }
        throw new IllegalStateException(
                Entity.fromBits(id) + " has " + "xyz".charAt(axis) + " = " + coordinate + " in " + this
                        + (Double.isFinite(coordinate)
                                ? ", which runs from " + lowest + " to " + (isGrid ? size[axis] - 1 : highest[axis])
                                        + ". Keep it inside, or let the space wrap."
                                : ". Look for a division by zero in what moves it."));
    }

    /** The coordinate of a point to search around, which may lie outside. */
    public double ofCentre(int axis, double coordinate) {
        if (!(Math.abs(coordinate) <= FARTHEST)) {
            throw new IllegalArgumentException("A search in " + this + " has " + "xyz".charAt(axis) + " = " + coordinate
                    + "; give a finite coordinate.");
        }
        return wraps && axis < axes ? wrap(coordinate, size[axis]) : coordinate;
    }

    public IllegalStateException sharedCell(long one, long other, double x, double y) {
        return new IllegalStateException(
                Entity.fromBits(one) + " and " + Entity.fromBits(other) + " are both in the cell (" + (int) x + ", "
                        + (int) y + ") of " + this
                        + ", which holds one entity in each. Move only to empty cells, or settle competing moves with Grid.moves.");
    }

    @Override
    public String toString() {
        return (isGrid ? "the grid '" : "the space '") + name + "'";
    }
}
