package dev.heddle.model;

import dev.heddle.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A generated app, as plain data. The population is spawned with direct access before the first frame. After
 * {@code framesBeforeRestore} frames the engine's run moves to a fresh app through a snapshot, and the model's just
 * goes on.
 */
record AppSpec(
        OnFailure onFailure,
        Set<Kind> sparse,
        List<Command> population,
        List<SystemSpec> systems,
        List<ObserverSpec> observers,
        List<Frame> frames,
        int framesBeforeRestore) {
    static final Duration STEP = Duration.ofMillis(10);

    enum OnFailure {
        /** The app has no handler, so nothing in it may throw. */
        STOP,
        DROP_RUN,
        ISOLATE
    }

    /** What the host does for one frame: it fills the inbox, and then advances the app. */
    record Frame(List<Send> sends, Duration delta) {}

    /** An event is the signal of the first command. A call applies its commands directly, and counts the entities. */
    record Send(Route route, List<Command> commands) {}

    enum Route {
        EVENT,
        SUBMIT,
        CALL
    }

    /** A system. Its {@code before} and {@code after} name systems and sets of its own stage. */
    record SystemSpec(
            String name,
            Stage stage,
            boolean once,
            List<String> sets,
            List<String> before,
            List<String> after,
            Body body) {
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
            boolean exclusive,
            List<ConditionSpec> conditions,
            List<Use> resources,
            List<ReaderSpec> readers,
            List<Loop> loops,
            List<Action> actions,
            int spins) {
        boolean holdsSpawner() {
            return allActions().anyMatch(action -> action.verb() == Command.Verb.SPAWN_WITH_ID);
        }

        List<Kind> messagesWritten() {
            return allActions()
                    .filter(action -> action.effect() == Effect.WRITE_MESSAGE)
                    .map(action -> action.kinds().get(0))
                    .distinct()
                    .toList();
        }

        private Stream<Action> allActions() {
            List<Action> all = new ArrayList<>(actions);
            loops.forEach(loop -> all.addAll(loop.actions()));
            readers.forEach(reader -> all.addAll(reader.actions()));
            return all.stream();
        }
    }

    /** Holds only in a state, and by what it sees of a resource and of a query. Each of the three may be null. */
    record ConditionSpec(Enum<?> state, Kind resource, QuerySpec query, boolean mayThrow) {}

    /** A handle on a component or a resource. */
    record Use(Kind kind, boolean writes, boolean optional) {}

    /** The messages of a type, or the removals of a component. */
    record Topic(Kind kind, boolean removals) {}

    /** A reader that acts on each message. */
    record ReaderSpec(Topic topic, List<Action> actions) {}

    /** A loop that, for each row, looks an entity up in a second query, unless that is null, and then acts. */
    record Loop(Style style, QuerySpec query, QuerySpec lookup, List<Action> actions) {}

    enum Style {
        FOR_EACH,
        ITERATOR,
        /** Its generator always gives 0, so that the model can work out the order. */
        SHUFFLED,
        BATCH,
        PARALLEL,
        PARALLEL_COLLECT,
        PARALLEL_BATCH,
        /** A loop over numbers, each of which looks one match up. It writes no component and no message. */
        INDEXED;

        boolean isParallel() {
            return this == INDEXED || this == PARALLEL || this == PARALLEL_COLLECT || this == PARALLEL_BATCH;
        }

        boolean showsOrder() {
            return !isParallel() || this == PARALLEL_COLLECT;
        }

        boolean isBatch() {
            return this == BATCH || this == PARALLEL_BATCH;
        }

        boolean isRowByRow() {
            return !isParallel() && !isBatch();
        }
    }

    /**
     * Has its effect about once in so many chances, aimed at the entity in hand or at a guessed id. The verb is null
     * unless the effect takes a command.
     */
    record Action(Effect effect, Command.Verb verb, List<Kind> kinds, int oneIn, boolean guessesTarget) {}

    enum Effect {
        RECORD,
        APPLY_DIRECTLY,
        WRITE_MESSAGE,
        THROW
    }

    /** A query's terms. An empty list stands for no term. */
    record QuerySpec(
            List<Use> uses,
            List<Kind> with,
            List<Kind> without,
            List<Kind> withAny,
            List<Kind> added,
            List<Kind> changed,
            boolean includesDisabled) {
        /** Whether an entity with just these components can match. */
        boolean admits(Set<Kind> kinds) {
            for (Use use : uses) {
                if (!use.optional() && !kinds.contains(use.kind())) {
                    return false;
                }
            }
            return (includesDisabled || !kinds.contains(Kind.DISABLED))
                    && kinds.containsAll(with)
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
