package dev.heddle.space.internal;

/**
 * An index of points that are sorted all at once. A subclass may add further levels, and a few unsorted points after
 * those.
 */
public abstract class SortedIndex extends Index {
    public final Sorter sorter;
    Level[] levels = {new Level()};
    int levelCount = 1;

    SortedIndex(Shape shape, boolean findsInInput) {
        super(shape);
        sorter = new Sorter(shape, points, findsInInput);
        sorter.sort(0, levels[0], 0, Sorter.Loop.SERIAL);
    }

    /** Replaces all points by the first of the sorter's input. */
    public final void rebuild(int count, Sorter.Loop loop) {
        levelCount = 1;
        version++;
        try {
            sorter.sort(count, levels[0], 0, loop);
        } catch (RuntimeException refused) {
            rebuild(0, Sorter.Loop.SERIAL);
            throw refused;
        }
        size = count;
    }

    final int firstUnsorted() {
        return levels[levelCount - 1].to;
    }

    /** Hears how far a search has reached. */
    void searched(double reach) {}

    @Override
    final void collect(int corner, int columns, int lines, Hits hits) {
        int[] starts = levels[0].starts;
        for (int line = 0, cell = corner; line < lines; line++, cell += shape.width()) {
            for (int place = starts[cell], end = starts[cell + columns]; place < end; place++) {
                hits.add(place);
            }
        }
    }

    @Override
    public final boolean isEmpty(int cell) {
        return levels[0].starts[cell] == levels[0].starts[cell + 1];
    }
}
