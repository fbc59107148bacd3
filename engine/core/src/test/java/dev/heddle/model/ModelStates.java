package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules for states. */
final class ModelStates {
    private record Request(Enum<?> next, boolean reenters) {}

    private record Change(Enum<?> from, Enum<?> to) {}

    private final ModelApp app;
    private final Map<Class<?>, Enum<?>> present = new LinkedHashMap<>();
    private final Map<Class<?>, Request> requests = new HashMap<>();

    /** The present states whose enter stages have begun. */
    private final Set<Enum<?>> entered = new HashSet<>();

    ModelStates(ModelApp app) {
        this.app = app;
        StateTypes.INITIAL.forEach(state -> present.put(state.getDeclaringClass(), state));
    }

    List<Object> present() {
        return List.copyOf(present.values());
    }

    boolean isIn(Enum<?> state) {
        boolean holds = entered.contains(state);
        app.meetIf(present.containsValue(state), holds ? Feature.IN_STATE : Feature.IN_STATE_BEFORE_ITS_ENTER);
        return holds;
    }

    /** The last request for a type wins. */
    void request(Enum<?> next, boolean reenters) {
        requests.put(next.getDeclaringClass(), new Request(next, reenters));
    }

    boolean areAnyRequested() {
        return !requests.isEmpty();
    }

    /** What is requested from here on waits for the next frame. */
    void transition() {
        List<Change> changes = new ArrayList<>();
        present.forEach((type, state) -> {
            Request request = requests.remove(type);
            if (request != null && (request.reenters || !request.next.equals(state))) {
                app.meetIf(request.next.equals(state), Feature.STATE_REENTERED);
                changes.add(new Change(state, request.next));
            }
        });
        app.meetIf(changes.size() > 1, Feature.STATES_CHANGE_TOGETHER);
        if (app.clock.frame == 1) {
            StateTypes.INITIAL.forEach(this::enter);
        }
        for (Change change : changes) {
            entered.remove(change.from);
            present.put(change.to.getDeclaringClass(), change.to);
        }
        changes.forEach(change -> exit(change.from));
        for (Change change : changes) {
            app.meetIf(app.runStage(StateTypes.transition(change.from, change.to)), Feature.TRANSITION_SYSTEM);
        }
        changes.forEach(change -> enter(change.to));
    }

    private void enter(Enum<?> state) {
        entered.add(state);
        app.meetIf(app.runStage(States.onEnter(state)), Feature.ENTER_SYSTEM);
    }

    private void exit(Enum<?> state) {
        app.meetIf(app.runStage(States.onExit(state)), Feature.EXIT_SYSTEM);
        List<Entity> scoped = app.world.inOrder();
        scoped.removeIf(entity -> app.world.get(entity, Kind.SCOPED) == null);
        for (Entity entity : scoped) {
            if (new DespawnOnExit(state).equals(app.world.get(entity, Kind.SCOPED))) {
                app.meet(Feature.DESPAWN_ON_EXIT);
                app.world.begin();
                app.commands.despawn(entity);
            }
        }
    }
}
