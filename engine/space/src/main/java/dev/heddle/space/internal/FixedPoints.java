package dev.heddle.space.internal;

/**
 * An index that stays as it was sorted. It looks members up in the sorter's input, which is in the order of the rows,
 * so a loop over those misses no cache.
 */
public final class FixedPoints extends SortedIndex {
    public FixedPoints(Shape shape) {
        super(shape, true);
    }

    @Override
    boolean centre(long id, Hits hits) {
        Points input = sorter.input;
        int at = hits.nextInInput < size && input.ids[hits.nextInInput] == id ? hits.nextInInput : input.find(id, size);
        hits.nextInInput = at + 1;
        if (at != Points.NOWHERE) {
            hits.begin(input.x[at], input.y[at], input.z(at), sorter.places[at]);
        }
        return at != Points.NOWHERE;
    }
}
