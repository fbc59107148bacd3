package dev.heddle.model;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.SnapshotRules;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.DespawnOnExit;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The types that generated apps use: one for each way of storing a value, and the components of the plugins. */
enum Kind {
    FLAT(Flat.class, seed -> new Flat((int) seed & 3)),
    NESTED(Nested.class, seed -> new Nested(seed, seed % 3 == 0 ? null : new Flat((int) seed))),
    LINK(Link.class, seed -> new Link(Entity.fromBits(seed))),
    OBJECT(Box.class, Box::new),
    TAG(Tag.class, seed -> new Tag()),
    SCOPED(DespawnOnExit.class, seed -> new DespawnOnExit(StateTypes.pick(seed))),
    PARENT(Parent.class, seed -> new Parent(guess(seed))),
    CHILDREN(Children.class, seed -> {
        throw new UnsupportedOperationException("Only the hierarchy makes these.");
    }),
    FOLLOWS(Follows.class, seed -> new Follows(guess(seed))),
    OWNED(OwnedBy.class, seed -> new OwnedBy(guess(seed + 1))),
    DISABLED(Disabled.class, seed -> new Disabled());

    /** Queries have terms for these. Each further one would double the tables that the rules for conflicts try. */
    static final List<Kind> IN_TERMS = List.of(FLAT, NESTED, LINK, OBJECT, TAG, SCOPED, PARENT, CHILDREN);

    /** In the order in which they are added. The first unlinks its sources, and the second despawns them. */
    static final List<Kind> RELATIONS = List.of(FOLLOWS, OWNED);

    /** These are written through handles and observed, and serve as resources too. */
    static final List<Kind> PLAIN = List.of(FLAT, NESTED, LINK, OBJECT, TAG);

    static final List<Kind> MESSAGES = List.of(NESTED, OBJECT);

    /** Guessed ids lie in the first so many slots. */
    static final int GUESSED_SLOTS = 12;

    /** It has few values, so that a write is often of an equal one. */
    record Flat(int value) {}

    record Nested(long value, Flat inner) {}

    record Link(Entity target) {}

    record Tag() {}

    record Follows(Entity target) {}

    record OwnedBy(Entity target) {}

    record SavedBox(long value) {}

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

    /** Null unless the value is of a relation. */
    static Entity targetOf(Object value) {
        return value instanceof Follows follows
                ? follows.target
                : value instanceof OwnedBy owned
                        ? owned.target
                        : value instanceof Parent parent ? parent.entity() : null;
    }

    /** An id that may be alive, dead, reserved or yet to come. */
    static Entity guess(long seed) {
        long generation = (seed >>> 16) % 4 == 3 ? 2 : 1;
        return Entity.fromBits((generation << Integer.SIZE) | (seed % GUESSED_SLOTS));
    }

    /** An enum hashes differently in each process, and a seed must always give the same run. */
    static int stableHash(Object value) {
        return Objects.hashCode(
                value instanceof DespawnOnExit scope ? scope.state().name() : value);
    }

    static void declareAll(SnapshotRules rules) {
        rules.addCodec(Box.class, SavedBox.class, box -> new SavedBox(box.value), saved -> new Box(saved.value));
        Stream.of(values()).forEach(kind -> rules.declare(kind.type));
    }
}
