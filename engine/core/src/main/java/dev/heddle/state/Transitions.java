package dev.heddle.state;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.Plugin;
import java.util.ArrayList;
import java.util.List;

/** The system that applies the requests for all types of state. */
final class Transitions implements Runnable {
    static final Plugin PLUGIN = app -> app.addResource(new Requests())
            .snapshotRules(
                    rules -> rules.addCodec(Requests.class, Requests.Saved.class, Requests::save, Requests::load))
            .afterRestore(Requests::afterRestore)
            .addSystem(Stage.STATE_TRANSITION, States.TRANSITIONS, Transitions::new);

    private record Change(Enum<?> from, Enum<?> to) {}

    private final World world;
    private final WriteResource<Requests> requests;
    private final Query scoped;
    private final Read<DespawnOnExit> scope;

    private Transitions(SystemSetup system) {
        world = system.world();
        requests = system.writeResource(Requests.class);
        scoped = system.query().includeDisabled();
        scope = scoped.read(DespawnOnExit.class);
    }

    @Override
    public void run() {
        if (!requests.get().isIdle()) {
            try {
                transition();
            } finally {
                requests.get().endTransition();
            }
        }
    }

    private void transition() {
        List<Enum<?>> initial = requests.get().takeInitial();
        // Taken before any stage runs, so that whatever those ask for waits a frame.
        List<Requests.Request> pending = requests.get().takePending();
        initial.forEach(this::enter);
        List<Change> changes = new ArrayList<>();
        for (Requests.Request request : pending) {
            Enum<?> present = world.resource(request.next().getDeclaringClass());
            if (present != request.next() || request.reenters()) {
                changes.add(new Change(present, request.next()));
                world.insertResource(request.next());
                requests.get().setUnderWay(request.next());
            }
        }
        changes.forEach(change -> exit(change.from));
        changes.forEach(change -> world.runStage(States.transition(change.from, change.to)));
        changes.forEach(change -> enter(change.to));
    }

    private void enter(Enum<?> state) {
        requests.get().setEntered(state);
        world.runStage(States.onEnter(state));
    }

    private void exit(Enum<?> state) {
        world.runStage(States.onExit(state));
        scoped.forEach(row -> {
            if (scope.get(row).state() == state) {
                world.despawn(row.entity());
            }
        });
    }
}
