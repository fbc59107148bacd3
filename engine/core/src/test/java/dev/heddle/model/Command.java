package dev.heddle.model;

import dev.heddle.Entity;
import java.util.List;

/** One recorded command. Its values are made from the seed, and a resource command is for the first of its kinds. */
record Command(Verb verb, Entity target, List<Kind> kinds, long seed) {
    enum Verb {
        SPAWN,
        SPAWN_WITH_ID,
        DESPAWN,
        INSERT,
        REMOVE,
        TRIGGER,
        INSERT_RESOURCE,
        REMOVE_RESOURCE,
        REQUEST_STATE,
        /** Throws when it is applied. */
        FAIL;

        boolean hasTarget() {
            return this == DESPAWN || this == INSERT || this == REMOVE;
        }
    }

    interface Signal {
        long seed();
    }

    record Ping(long seed) implements Signal {}

    record Pong(long seed) implements Signal {}

    Object[] values() {
        return kinds.stream().map(kind -> kind.make(seed)).toArray();
    }

    Class<?>[] types() {
        return kinds.stream().map(Kind::type).toArray(Class<?>[]::new);
    }

    Enum<?> state() {
        return StateTypes.pick(seed);
    }

    boolean reenters() {
        return seed % 3 == 0;
    }

    Signal signal() {
        return seed % 2 == 0 ? new Ping(seed) : new Pong(seed);
    }
}
