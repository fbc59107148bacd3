package dev.heddle.space.internal;

import java.util.Arrays;

/**
 * A stretch of points that are sorted by cell, line by line, so that a search reads one run of them for each line that
 * it crosses.
 *
 * <p>The cells cover the points' bounding box, and are about half as many as the points. So memory never depends on how
 * far apart those lie. Where they clump, a cell is <em>crowded</em>, and its points are further sorted as a k-d tree:
 * the middle point of a run splits it on one axis, and so on for both halves.
 */
public final class Level {
    /** A cell with more points is crowded, and a run with fewer is not split. */
    static final int CROWD = 48;

    /** Cells are this much higher than wide. A further line costs a loop, and a further column costs nothing. */
    private static final double ASPECT = 3;

    private static final double POINTS_PER_CELL = 2;

    int from;
    int to;
    final double[] min = new double[3];
    final double[] max = new double[3];
    final int[] cells = {1, 1, 1};
    private final double[] cellsPerUnit = new double[3];

    /** By cell, its first place, and then {@link #to}. */
    int[] starts = {};

    boolean hasCrowds;

    // By the place of a run's middle point, counted from the level's start.
    double[] splitAt = {};
    byte[] splitAxis = {};

    /** How far any point may have moved along an axis since it was sorted. */
    double slack;

    int cellCount() {
        return cells[0] * cells[1] * cells[2];
    }

    /** Chooses the cells, once the bounds are known. */
    void layOut(Shape shape, int newFrom, int count) {
        from = newFrom;
        to = from + count;
        slack = 0;
        hasCrowds = false;
        if (shape.isGrid) {
            cells[0] = shape.width();
            cells[1] = shape.height();
            Arrays.fill(min, 0);
            Arrays.fill(cellsPerUnit, 1);
        } else {
            fit(shape.axes, count);
        }
        starts = starts.length > cellCount() ? starts : new int[Points.grown(cellCount() + 1)];
        starts[cellCount()] = to;
        if (!shape.isGrid && splitAt.length < count) {
            splitAt = new double[Points.grown(count)];
            splitAxis = new byte[splitAt.length];
        }
    }

    /**
     * An axis that is shorter than one cell gets one, and the others share the points. Logarithms keep the volume from
     * overflowing.
     */
    private void fit(int axes, int count) {
        double side = 0;
        for (int round = 0; round < axes; round++) {
            double logVolume = -StrictMath.log(Math.max(1, count / POINTS_PER_CELL));
            int longAxes = 0;
            for (int axis = 0; axis < axes; axis++) {
                if (extentOf(axis) > side) {
                    logVolume += StrictMath.log(extentOf(axis));
                    longAxes++;
                }
            }
            side = longAxes == 0 ? side : Math.max(side, StrictMath.exp(logVolume / longAxes));
        }
        for (int axis = 0; axis < 3; axis++) {
            cells[axis] = axis < axes && extentOf(axis) > side
                    ? (int) Math.max(1, Math.min(count, extentOf(axis) / side))
                    : 1;
            cellsPerUnit[axis] =
                    cells[axis] == 1 ? 0 : Math.min(Double.MAX_VALUE, cells[axis] / (max[axis] - min[axis]));
        }
    }

    private double extentOf(int axis) {
        return (max[axis] - min[axis]) * (axis == 0 ? ASPECT : 1);
    }

    /** It never falls as the coordinate rises, and one that lies outside gets the nearest cell. */
    int cellAlong(int axis, double coordinate) {
        return Math.max(0, Math.min(cells[axis] - 1, (int) ((coordinate - min[axis]) * cellsPerUnit[axis])));
    }

    int cellOf(Points points, int place) {
        int line = cellAlong(1, points.y[place]) + (cells[2] == 1 ? 0 : cells[1] * cellAlong(2, points.z[place]));
        return line * cells[0] + cellAlong(0, points.x[place]);
    }
}
