package dev.heddle.model;

import dev.heddle.Entity;
import java.util.function.LongFunction;

/** The types that generated apps use, both as components and as resources: one for each way of storing a value. */
enum Kind {
    FLAT(Flat.class, seed -> new Flat((int) seed & 3)),
    NESTED(Nested.class, seed -> new Nested(seed, seed % 3 == 0 ? null : new Flat((int) seed))),
    LINK(Link.class, seed -> new Link(Entity.fromBits(seed))),
    OBJECT(Box.class, Box::new),
    TAG(Tag.class, seed -> new Tag());

    /** It has few values, so that a write is often of an equal one. */
    record Flat(int value) {}

    record Nested(long value, Flat inner) {}

    record Link(Entity target) {}

    record Tag() {}

    static final class Box {
        private final long value;

        Box(long value) {
            this.value = value;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Box box && box.value == value;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(value);
        }

        @Override
        public String toString() {
            return "Box[" + value + "]";
        }
    }

    private final Class<?> type;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final LongFunction<Object> maker;

    Kind(Class<?> type, LongFunction<Object> maker) {
        this.type = type;
        this.maker = maker;
    }

    @SuppressWarnings("unchecked") // Handles of this type are only given what make() returns.
    Class<Object> type() {
        return (Class<Object>) type;
    }

    Object make(long seed) {
        return maker.apply(seed);
    }
}
