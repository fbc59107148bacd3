package dev.heddle.space;

import dev.heddle.Batch;
import dev.heddle.Read;
import dev.heddle.space.internal.Points;
import dev.heddle.space.internal.Shape;
import java.util.List;

/** Gets the numbers out of one type of position. It is immutable. */
abstract class Coordinates<P> {
    private static final Copies COPIES = new Copies(CoordinatesTemplate.class);

    /** The functions are all {@code ToDoubleFunction}s or all {@code ToIntFunction}s, one for each axis. */
    static <P> Coordinates<P> of(Object... functions) {
        List<Object> all = List.of(functions);
        return COPIES.create(all.get(0).getClass(), all);
    }

    abstract double x(P position);

    abstract double y(P position);

    abstract double z(P position);

    /** Puts a batch's entities into the places from one on. */
    abstract void load(Shape shape, Read<P> positions, Batch batch, Points into, int firstPlace);

    /** Puts one entity into the first place, and says whether it is a member. */
    abstract boolean load(Shape shape, Read<P> positions, long id, Points into);
}
