package dev.heddle.model;

import dev.heddle.model.Command.Verb;
import java.util.List;

/** Chooses the verbs of random commands, and the kinds that go with them. */
final class CommandGenerator {
    /** The commands that change entities come more often. */
    private static final List<Verb> VERBS = List.of(
            Verb.SPAWN,
            Verb.SPAWN,
            Verb.SPAWN_WITH_ID,
            Verb.SPAWN_WITH_ID,
            Verb.DESPAWN,
            Verb.DESPAWN,
            Verb.INSERT,
            Verb.INSERT,
            Verb.INSERT,
            Verb.REMOVE,
            Verb.REMOVE,
            Verb.TRIGGER,
            Verb.INSERT_RESOURCE,
            Verb.REMOVE_RESOURCE,
            Verb.REQUEST_STATE,
            Verb.REQUEST_STATE,
            Verb.SPAWN_PREFAB,
            Verb.DELAY,
            Verb.DELAY,
            Verb.CANCEL_DELAY,
            Verb.START_TASK,
            Verb.SWITCH,
            Verb.CLONE,
            Verb.FAIL);

    private final Dice dice;
    private final boolean mayFail;

    CommandGenerator(Dice dice, boolean mayFail) {
        this.dice = dice;
        this.mayFail = mayFail;
    }

    /** A command for the inbox. */
    Command command() {
        Verb verb = verb(false);
        return new Command(verb, Kind.guess(dice.between(0, 1 << 20)), kindsFor(verb), dice.between(0, 1 << 20));
    }

    Verb verb(boolean mayUseSpawner) {
        Verb verb = dice.pick(VERBS);
        boolean refused = (verb == Verb.SPAWN_WITH_ID && !mayUseSpawner) || (verb == Verb.FAIL && !mayFail);
        return refused ? verb(mayUseSpawner) : verb;
    }

    List<Kind> kindsFor(Verb verb) {
        return switch (verb) {
            case SPAWN, SPAWN_PREFAB -> dice.someOf(insertable(), 0, 3);
            case SPAWN_WITH_ID, INSERT, DELAY -> dice.someOf(insertable(), 1, 3);
            case REMOVE -> dice.someOf(List.of(Kind.values()), 1, 3);
            case INSERT_RESOURCE, REMOVE_RESOURCE -> dice.someOf(Kind.PLAIN, 1, 1);
            case DESPAWN, TRIGGER, REQUEST_STATE, CANCEL_DELAY, START_TASK, SWITCH, CLONE, FAIL -> List.of();
        };
    }

    /** A random link may close a loop, which is a failure, so only apps that may fail have links. */
    List<Kind> insertable() {
        List<Kind> kinds = Dice.except(
                List.of(Kind.values()), mayFail ? List.of(Kind.CHILDREN) : List.of(Kind.CHILDREN, Kind.PARENT));
        // These take entities out of sight, so they come more rarely.
        return dice.oneIn(3) ? kinds : Dice.except(kinds, List.of(Kind.OWNED, Kind.DISABLED));
    }
}
