package dev.heddle.model;

import dev.heddle.Stage;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A generated app, as plain data. The population is spawned with direct access before the first frame. */
record AppSpec(List<Command> population, List<SystemSpec> systems, List<ObserverSpec> observers, int frames) {
    /** The stages that systems are put in, in the order that they run. */
    static final List<Stage> STAGES = List.of(Stage.PRE_UPDATE, Stage.UPDATE);

    /** A system. Its {@code before} and {@code after} name systems and sets of its own stage. */
    record SystemSpec(String name, Stage stage, List<String> sets, List<String> before, List<String> after, Body body) {
        boolean answersTo(List<String> names) {
            return names.contains(name) || sets.stream().anyMatch(names::contains);
        }

        boolean mustPrecede(SystemSpec other) {
            return other.answersTo(before) || answersTo(other.after);
        }
    }

    /** An observer. Only the lifecycle causes use the kind. */
    record ObserverSpec(String name, Cause cause, Kind kind, Body body) {}

    enum Cause {
        PING,
        PONG,
        ANY_SIGNAL,
        ADDED,
        REPLACED,
        REMOVED
    }

    /** What a system or observer does. It idles for some spins, so that other threads get a chance to overlap it. */
    record Body(
            List<ConditionSpec> conditions, List<Use> resources, List<Loop> loops, List<Action> actions, int spins) {
        boolean holdsSpawner() {
            return Stream.concat(actions.stream(), loops.stream().flatMap(loop -> loop.actions().stream()))
                    .anyMatch(action -> action.verb() == Command.Verb.SPAWN_WITH_ID);
        }
    }

    /** Holds or not by what it sees of a resource and of a query. Either may be null. */
    record ConditionSpec(Kind resource, QuerySpec query) {}

    /** A handle on a component or a resource. */
    record Use(Kind kind, boolean writes, boolean optional) {}

    /** A loop that, for each row, looks an entity up in a second query, unless that is null, and records commands. */
    record Loop(Style style, QuerySpec query, QuerySpec lookup, List<Action> actions) {}

    enum Style {
        FOR_EACH,
        ITERATOR,
        PARALLEL,
        PARALLEL_COLLECT;

        boolean isParallel() {
            return this == PARALLEL || this == PARALLEL_COLLECT;
        }
    }

    /** Records a command about once in so many chances, aimed at the entity in hand or at a guessed id. */
    record Action(Command.Verb verb, List<Kind> kinds, int oneIn, boolean guessesTarget) {}

    /** A query's terms. An empty list stands for no term. */
    record QuerySpec(
            List<Use> uses,
            List<Kind> with,
            List<Kind> without,
            List<Kind> withAny,
            List<Kind> added,
            List<Kind> changed) {
        /** Whether an entity with just these components can match. */
        boolean admits(Set<Kind> kinds) {
            for (Use use : uses) {
                if (!use.optional() && !kinds.contains(use.kind())) {
                    return false;
                }
            }
            return kinds.containsAll(with)
                    && kinds.containsAll(added)
                    && without.stream().noneMatch(kinds::contains)
                    && (withAny.isEmpty() || withAny.stream().anyMatch(kinds::contains))
                    && (changed.isEmpty() || changed.stream().anyMatch(kinds::contains));
        }

        boolean touches(Kind kind) {
            return added.contains(kind)
                    || changed.contains(kind)
                    || uses.stream().anyMatch(use -> use.kind() == kind);
        }

        List<Kind> written() {
            return uses.stream().filter(Use::writes).map(Use::kind).toList();
        }
    }
}
