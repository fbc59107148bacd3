package dev.heddle.replication;

import dev.heddle.Entity;
import org.jspecify.annotations.Nullable;

/** The copy of one entity from which all clients are served. */
final class Replica {
    final Entity entity;
    final long id;

    /** By the number of a component. A change replaces the array, since updates share it. */
    @Nullable
    Value[] values;

    /** The components that it has, and those that have changed in this tick. */
    long present;

    long changed;

    @Nullable
    Object position;

    /** By the number of a fact. It is null if the entity has none, as most do. */
    @Nullable
    Object @Nullable [] facts;

    // In this tick.
    boolean isTouched;
    boolean hasMoved;
    boolean hasNewFacts;

    Replica(Entity entity, int components) {
        this.entity = entity;
        id = entity.bits();
        values = new Value[components];
    }

    @Nullable
    Object keyOf(Fact fact) {
        return facts == null ? null : facts[fact.number()];
    }

    boolean isEmpty() {
        return present == 0 && position == null && facts == null;
    }

    /** Reads what a client is about to need, and returns a number of no meaning. */
    long readAhead() {
        Value value = changed == 0 ? null : values[Long.numberOfTrailingZeros(changed)];
        return (value == null ? 0L : value.bytes.length) + (position instanceof Record ? 1 : 0);
    }
}
