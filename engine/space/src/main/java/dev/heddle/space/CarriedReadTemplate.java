package dev.heddle.space;

/** What {@link Copies} copies for each type that is read from a shared index. */
final class CarriedReadTemplate<T> implements NeighbourRead<T> {
    private final Finder<?> finder;
    private final int type;

    CarriedReadTemplate(Finder<?> finder, int type) {
        this.finder = finder;
        this.type = type;
    }

    @Override
    @SuppressWarnings("unchecked") // The layout has that type at that place.
    public T get(Neighbour neighbour) {
        NeighbourCursor cursor = (NeighbourCursor) neighbour;
        return (T) cursor.carried(finder, type).get(cursor.place);
    }
}
