package dev.heddle.space;

import dev.heddle.ParallelFor;
import dev.heddle.space.internal.Shape;

/**
 * A number for each cell of a grid, such as grass or a scent. Hold it in a resource of your own, which snapshots then
 * save with no codec. It is mutable, so a system that changes it must declare that resource with {@code writeResource}.
 * Several threads may use different cells at once.
 *
 * @param width the number of cells along x
 * @param height the number of cells along y
 * @param wraps whether its opposite edges are joined
 * @param values the numbers themselves, line by line, for loops over all of them
 */
@SuppressWarnings("ArrayRecordComponent") // The array is what users work on.
public record Field(int width, int height, boolean wraps, double[] values) {
    /** A band copies the lines at its edges, so a thinner one would mostly copy. */
    private static final int LEAST_LINES_PER_BAND = 16;

    private static final int MOST_BANDS = 128;

    /**
     * Checks the size.
     *
     * @throws IllegalArgumentException unless there is one value for each cell
     */
    public Field {
        Shape.requireCells(width, height);
        if (values.length != width * height) {
            throw new IllegalArgumentException("A field of " + width + " by " + height + " has " + values.length
                    + " values. Give one for each cell.");
        }
    }

    /**
     * A cell's number.
     *
     * @throws IndexOutOfBoundsException outside a field that does not wrap
     */
    public double get(int x, int y) {
        return values[indexOf(x, y)];
    }

    /**
     * Sets a cell's number.
     *
     * @throws IndexOutOfBoundsException outside a field that does not wrap
     */
    public void set(int x, int y, double value) {
        values[indexOf(x, y)] = value;
    }

    private int indexOf(int x, int y) {
        if (x >= 0 && x < width && y >= 0 && y < height) {
            return y * width + x;
        }
        if (!wraps) {
            throw new IndexOutOfBoundsException(
                    "The cell (" + x + ", " + y + ") is outside a field of " + width + " by " + height + ".");
        }
        return Math.floorMod(y, height) * width + Math.floorMod(x, width);
    }

    /**
     * Has all cells at once give a share of their number to the eight around them, in equal parts. A cell at an edge
     * that does not wrap keeps the parts that have nowhere to go, so the total stays. The result is the same at any
     * thread count.
     *
     * @throws IllegalArgumentException unless the share is from 0 to 1
     */
    public void diffuse(double share, ParallelFor parallel) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The share that diffuses is " + share + "; give one from 0 to 1.");
        }
        int bands = Math.max(1, Math.min(MOST_BANDS, height / LEAST_LINES_PER_BAND));
        double[][] edges = new double[2 * bands][];
        parallel.run(bands, band -> {
            edges[2 * band] = copyOfLine(startOf(band, bands) - 1, new double[width + 2]);
            edges[2 * band + 1] = copyOfLine(startOf(band + 1, bands), new double[width + 2]);
        });
        parallel.run(
                bands,
                band -> diffuse(
                        share / 8,
                        startOf(band, bands),
                        startOf(band + 1, bands),
                        edges[2 * band],
                        edges[2 * band + 1]));
    }

    private int startOf(int band, int bands) {
        return (int) ((long) height * band / bands);
    }

    /** A line with one more cell at each end. Beyond an edge that does not wrap, all are 0. */
    private double[] copyOfLine(int y, double[] into) {
        if (wraps || (y >= 0 && y < height)) {
            System.arraycopy(values, Math.floorMod(y, height) * width, into, 1, width);
            into[0] = wraps ? into[width] : 0;
            into[width + 1] = wraps ? into[1] : 0;
        }
        return into;
    }

    private void diffuse(double part, int from, int to, double[] aboveBand, double[] belowBand) {
        double[] above = aboveBand;
        double[] own = copyOfLine(from, new double[width + 2]);
        double[] spare = new double[width + 2];
        for (int y = from; y < to; y++) {
            double[] below = y + 1 < to ? copyOfLine(y + 1, spare) : belowBand;
            int lines = spanAround(y, height);
            for (int x = 0; x < width; x++) {
                double around = above[x]
                        + above[x + 1]
                        + above[x + 2]
                        + own[x]
                        + own[x + 2]
                        + below[x]
                        + below[x + 1]
                        + below[x + 2];
                values[y * width + x] = own[x + 1] + part * (around - (lines * spanAround(x, width) - 1) * own[x + 1]);
            }
            spare = above;
            above = own;
            own = below;
        }
    }

    /** How many of a coordinate and the two beside it lie in the field. */
    private int spanAround(int coordinate, int length) {
        return wraps ? 3 : 1 + (coordinate > 0 ? 1 : 0) + (coordinate < length - 1 ? 1 : 0);
    }
}
