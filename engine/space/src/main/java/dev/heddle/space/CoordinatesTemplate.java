package dev.heddle.space;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.Read;
import dev.heddle.space.internal.Points;
import dev.heddle.space.internal.Shape;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What {@link Copies} copies for each function that gives an x. */
@SuppressWarnings("unchecked") // The factories of Space and Grid have typed the functions.
final class CoordinatesTemplate<P> extends Coordinates<P> {
    private final Object x;
    private final Object y;
    private final @Nullable Object z;
    private final boolean areWhole;

    CoordinatesTemplate(List<Object> functions) {
        x = functions.get(0);
        y = functions.get(1);
        z = functions.size() > 2 ? functions.get(2) : null;
        areWhole = x instanceof ToIntFunction;
    }

    @Override
    double x(P position) {
        return areWhole
                ? ((ToIntFunction<P>) x).applyAsInt(position)
                : ((ToDoubleFunction<P>) x).applyAsDouble(position);
    }

    @Override
    double y(P position) {
        return areWhole
                ? ((ToIntFunction<P>) y).applyAsInt(position)
                : ((ToDoubleFunction<P>) y).applyAsDouble(position);
    }

    @Override
    double z(P position) {
        return z == null ? 0 : ((ToDoubleFunction<P>) z).applyAsDouble(position);
    }

    @Override
    void load(Shape shape, Read<P> positions, Batch batch, Points into, int firstPlace) {
        for (int index = batch.start(), end = batch.end(), place = firstPlace; index < end; index++, place++) {
            P position = positions.at(batch, index);
            put(shape, batch.entity(index).bits(), x(position), y(position), z(position), into, place);
        }
    }

    @Override
    boolean load(Shape shape, Read<P> positions, long id, Points into) {
        P position = positions.find(Entity.fromBits(id));
        if (position == null) {
            return false;
        }
        put(shape, id, x(position), y(position), z(position), into, 0);
        return true;
    }

    private static void put(Shape shape, long id, double atX, double atY, double atZ, Points into, int place) {
        into.set(place, id, shape.admit(0, atX, id), shape.admit(1, atY, id), shape.admit(2, atZ, id));
    }
}
