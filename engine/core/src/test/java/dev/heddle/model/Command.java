package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.prefab.Prefab;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One recorded command. Its values are made from the seed, and a resource command is for the first of its kinds. One
 * that waits in a delay notes each time that its owner is cloned, which changes the ids in its values.
 */
record Command(Verb verb, Entity target, List<Kind> kinds, long seed, List<Map<Entity, Entity>> clonings) {
    Command(Verb verb, Entity target, List<Kind> kinds, long seed) {
        this(verb, target, kinds, seed, List.of());
    }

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
        /** Spawns {@link #PREFAB} or {@link #PREFAB_WITH_CHILD}, with its values as overrides. */
        SPAWN_PREFAB,
        /** Sets a delay for {@link #delayed}. */
        DELAY,
        CANCEL_DELAY,
        START_TASK,
        SWITCH,
        CLONE,
        /** Throws when it is applied. */
        FAIL;

        boolean hasTarget() {
            return this == DESPAWN || this == INSERT || this == REMOVE || this == CLONE;
        }
    }

    static final Prefab PREFAB =
            Prefab.named("plain").with(new Kind.Flat(1)).withNew(Kind.Box.class, () -> new Kind.Box(2));
    static final Prefab PREFAB_WITH_CHILD = PREFAB.extendAs("parent")
            .withChild(
                    "child",
                    Prefab.named("child").withLink(Kind.Follows.class, parts -> new Kind.Follows(parts.get(".."))));

    /** Each system is in one of so many sets that are there to be switched. */
    static final int SWITCHES = 3;

    /** A fuller world clones nothing, since each clone can double it. */
    static final int FULL = 40;

    static String switchOf(long number) {
        return "switch " + Math.floorMod(number, SWITCHES);
    }

    /** The request of a task, whose result is a {@link Pong}. */
    record Errand(long seed) {}

    interface Signal {
        long seed();
    }

    record Ping(long seed) implements Signal {}

    record Pong(long seed) implements Signal {}

    Object[] withPrefab() {
        return Stream.concat(Stream.of(hasChild() ? PREFAB_WITH_CHILD : PREFAB), Stream.of(values()))
                .toArray();
    }

    Object[] values() {
        return kinds.stream().map(this::valueOf).toArray();
    }

    Object valueOf(Kind kind) {
        Object value = kind.make(seed);
        for (Map<Entity, Entity> clones : clonings) {
            value = ModelGroups.remapped(value, clones);
        }
        return value;
    }

    Command remapped(Map<Entity, Entity> clones) {
        return new Command(
                verb,
                clones.getOrDefault(target, target),
                kinds,
                seed,
                Stream.concat(clonings.stream(), Stream.of(clones)).toList());
    }

    Class<?>[] types() {
        return kinds.stream().map(Kind::type).toArray(Class<?>[]::new);
    }

    boolean hasChild() {
        return seed % 2 == 0;
    }

    Entity owner() {
        return seed % 4 == 0 ? null : target;
    }

    /** Null for a delay without a name. */
    String delayName() {
        return verb == Verb.DELAY && seed % 5 == 0 ? null : "delay";
    }

    Duration span() {
        return Duration.ofMillis(seed % 23);
    }

    Command delayed() {
        List<Verb> verbs = List.of(
                Verb.INSERT, Verb.REMOVE, Verb.DESPAWN, Verb.TRIGGER, Verb.SPAWN, Verb.SPAWN_PREFAB, Verb.DELAY);
        return new Command(verbs.get((int) (seed % verbs.size())), target, kinds, seed / 2, clonings);
    }

    boolean switchesOn() {
        return seed % 2 == 0;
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
