package dev.heddle.space.internal;

import java.util.Arrays;

/**
 * An index of continuous space whose points move one at a time.
 *
 * <p>A point that moves a little keeps its place, and searches reach further by the level's slack to make up for that.
 * One that is new or jumps joins the unsorted points at the end. When those are many they are sorted into a level,
 * together with any levels that are not much larger. So there are few levels, and each point is sorted only a few
 * times.
 */
public final class MovingPoints extends SortedIndex implements Changeable {
    private static final int MOST_UNSORTED = 24;
    private static final int GROWTH = 4;

    /** The slack is kept to this part of the shortest search, so that it adds few candidates. */
    private static final double SLACK_PER_REACH = 0.25;

    /** By place, how far the point has moved at most along any axis. */
    private double[] moved = {};

    private volatile double mostSlack;

    public MovingPoints(Shape shape) {
        super(shape, false);
    }

    @Override
    public Points input() {
        return sorter.input;
    }

    @Override
    public void reset(int count) {
        rebuild(count, Sorter.Loop.SERIAL);
        mostSlack = Double.POSITIVE_INFINITY;
        clearMoved(0);
    }

    private void clearMoved(int from) {
        moved = moved.length >= size ? moved : Arrays.copyOf(moved, points.ids.length);
        Arrays.fill(moved, from, size, 0);
    }

    @Override
    void searched(double reach) {
        // The threads that search a PointIndex race here. Any of their values will do, since only speed depends on it.
        if (SLACK_PER_REACH * reach < mostSlack) {
            mostSlack = SLACK_PER_REACH * reach;
        }
    }

    @Override
    public boolean tryMove(int place, double x, double y, double z) {
        if (place < firstUnsorted()) {
            double far = moved[place]
                    + Math.max(
                            Math.abs(x - points.x[place]),
                            Math.max(Math.abs(y - points.y[place]), Math.abs(z - points.z(place))));
            if (far > moved[place] && (far > mostSlack || mostSlack == Double.POSITIVE_INFINITY)) {
                return false;
            }
            moved[place] = far;
            int level = 0;
            while (place >= levels[level].to) {
                level++;
            }
            if (far > levels[level].slack) {
                levels[level].slack = far;
            }
        }
        points.set(place, points.ids[place], x, y, z);
        return true;
    }

    /** No search reaches a point at infinity, so none needs another test for it. */
    @Override
    public void remove(int place) {
        points.set(place, 0, Double.POSITIVE_INFINITY, 0, 0);
    }

    @Override
    public void add(long id, double x, double y, double z) {
        points.reserve(size + 1);
        points.reserveSlot(Points.slotOf(id));
        points.placeBySlot[Points.slotOf(id)] = size;
        points.set(size++, id, x, y, z);
        if (size - firstUnsorted() > MOST_UNSORTED) {
            sortTheEnd();
        }
    }

    private void sortTheEnd() {
        int from = firstUnsorted();
        while (levelCount > 0 && from - levels[levelCount - 1].from <= GROWTH * (size - from)) {
            from = levels[--levelCount].from;
        }
        sorter.input.reserve(size - from);
        int count = 0;
        for (int place = from; place < size; place++) {
            if (points.ids[place] != 0) {
                points.copy(place, sorter.input, count++);
            }
        }
        if (levelCount == levels.length) {
            levels = Arrays.copyOf(levels, levelCount + 1);
            levels[levelCount] = new Level();
        }
        sorter.sort(count, levels[levelCount++], from, Sorter.Loop.SERIAL);
        size = from + count;
        clearMoved(from);
    }
}
