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
        REMOVE_RESOURCE
    }

    interface Signal {
        long seed();
    }

    record Ping(long seed) implements Signal {}

    record Pong(long seed) implements Signal {}

    Object[] values() {
        return kinds.stream().map(kind -> kind.make(seed)).toArray();
    }

    Signal signal() {
        return seed % 2 == 0 ? new Ping(seed) : new Pong(seed);
    }
}
