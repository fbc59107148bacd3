package dev.heddle.internal.system;

import dev.heddle.Stage;
import dev.heddle.internal.world.Observer;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Runs every setup function, registers the observers, and compiles the stages. */
public final class Plans {
    private Plans() {}

    /**
     * The plans of the stages that have systems.
     *
     * @throws IllegalStateException if names, stages or constraints do not fit together
     */
    public static Map<Stage, StagePlan> compile(
            WorldState state, List<Registration> registrations, List<Stage> frameOrder) {
        Set<String> names = new HashSet<>();
        List<SystemNode> systems = new ArrayList<>();
        for (Registration registration : registrations) {
            if (!names.add(registration.name())) {
                throw new IllegalStateException("The name '" + registration.name() + "' is a duplicate: two systems or"
                        + " observers have it. Rename one, or check that no plugin is added twice.");
            }
            if (registration instanceof Registration.OfSystem system) {
                systems.add(setUp(state, system, frameOrder));
            } else if (registration instanceof Registration.OfObserver<?> observer) {
                state.observers.add(setUp(state, observer));
            }
        }
        Ordering ordering = new Ordering(systems, frameOrder);
        Map<Stage, StagePlan> plans = new HashMap<>();
        for (Stage stage : frameOrder) {
            List<SystemNode> members = systems.stream()
                    .filter(system -> system.stage.equals(stage))
                    .toList();
            if (!members.isEmpty()) {
                plans.put(stage, new StagePlan(state, members, ordering.graphOf(members)));
            }
        }
        return plans;
    }

    private static SystemNode setUp(WorldState state, Registration.OfSystem system, List<Stage> frameOrder) {
        if (!frameOrder.contains(system.stage())) {
            throw new IllegalStateException(
                    "System '" + system.name() + "' is in the stage " + system.stage() + ", which"
                            + " has no place in the frame. Add it with addStageBefore or addStageAfter, or use one of "
                            + frameOrder + ".");
        }
        Setup setup = new Setup(state, "System", system.name());
        return new SystemNode(system.stage(), setup, setup.complete(system.factory()::setUp));
    }

    private static <E> Observer setUp(WorldState state, Registration.OfObserver<E> observer) {
        Setup setup = new Setup(state, "Observer", observer.name());
        Consumer<? super E> body = setup.complete(observer.factory()::setUp);
        if (!setup.after.isEmpty() || !setup.before.isEmpty() || !setup.sets.isEmpty()) {
            throw new IllegalStateException(setup.scope.subject() + " uses before, after or inSet, but observers run in"
                    + " the order of their registration. Register them in the order that you want.");
        }
        return new Observer(observer.eventType(), setup.scope, event -> {
            if (setup.conditionsHold()) {
                body.accept(observer.eventType().cast(event));
            }
        });
    }
}
