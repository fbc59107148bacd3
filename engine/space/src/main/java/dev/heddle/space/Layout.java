package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.space.internal.Shape;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All that a {@link Space} or {@link Grid} has been told. */
record Layout<P>(
        Shape shape,
        Class<P> position,
        Coordinates<P> coordinates,
        List<Consumer<Query>> terms,
        List<Class<?>> carried) {
    Layout(Shape shape, Class<P> position, Coordinates<P> coordinates) {
        this(shape, requireNonNull(position, "The position type is null."), coordinates, List.of(), List.of());
    }

    Layout<P> shaped(Shape newShape) {
        return new Layout<>(newShape, position, coordinates, terms, carried);
    }

    Layout<P> where(Consumer<Query> more) {
        return new Layout<>(
                shape,
                position,
                coordinates,
                Stream.concat(terms.stream(), Stream.of(requireNonNull(more, "The function is null.")))
                        .toList(),
                carried);
    }

    Layout<P> carrying(Class<?>... types) {
        return new Layout<>(
                shape,
                position,
                coordinates,
                terms,
                Stream.concat(carried.stream(), List.of(types).stream())
                        .distinct()
                        .toList());
    }

    /** Narrows a query to the members, and returns the handle for their positions. */
    Read<P> select(Query query) {
        terms.forEach(term -> term.accept(query));
        // An entity that lacked one would otherwise be missing from one kind of search only.
        query.with(carried.toArray(Class<?>[]::new));
        return query.read(position);
    }

    int placeOf(Class<?> type) {
        if (!carried.contains(type)) {
            throw new IllegalArgumentException("The neighbours in " + shape + " carry no " + type.getSimpleName()
                    + ". Name it in carrying, where the space is defined.");
        }
        return carried.indexOf(type);
    }
}
