package dev.heddle.space;

/** What {@link Copies} copies for each type that is read from a shared index. */
final class CarriedReadTemplate<T> implements NeighbourRead<T> {
    private final Layout<?> layout;
    private final int type;

    CarriedReadTemplate(Layout<?> layout, int type) {
        this.layout = layout;
        this.type = type;
    }

    @Override
    @SuppressWarnings("unchecked") // The layout has that type at that place.
    public T get(Neighbour neighbour) {
        NeighbourCursor cursor = (NeighbourCursor) neighbour;
        return (T) cursor.carried(layout, type).get(cursor.place);
    }
}
