package dev.heddle.internal.system;

import dev.heddle.Stage;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.world.Observer;
import dev.heddle.internal.world.Switches;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs every setup function, registers the observers, and compiles the stages. */
public final class Plans {
    private final WorldState state;
    private final StageOrder places;
    private final boolean auditsReads;
    private final ProfiledApp profiled;

    /** Those of all the systems and observers that have been compiled. */
    public final List<SystemState> systemStates = new ArrayList<>();

    public Plans(WorldState state, StageOrder places, boolean auditsReads) {
        this.state = state;
        this.places = places;
        this.auditsReads = auditsReads;
        profiled = new ProfiledApp(state);
    }

    /**
     * The plans of the stages that have systems.
     *
     * @throws IllegalStateException if names, stages or constraints do not fit together
     */
    public Map<Stage, StagePlan> compile(List<Registration> registrations, Set<String> declaredSets) {
        Set<String> names = new HashSet<>();
        List<SystemNode> systems = new ArrayList<>();
        for (Registration registration : registrations) {
            if (!names.add(registration.name())) {
                throw new IllegalStateException(
                        "The name '" + registration.name()
                                + "' is a duplicate: two systems or observers have it. Rename one, or if they come from a plugin, add that only once.");
            }
            if (registration instanceof Registration.OfSystem system) {
                systems.add(setUp(system));
            } else if (registration instanceof Registration.OfObserver observer) {
                register(observer);
            }
        }
        state.switches.declareSets(declaredSets);
        Ordering ordering = new Ordering(systems, declaredSets, places.inFrame());
        Map<Stage, StagePlan> plans = new LinkedHashMap<>();
        systems.stream()
                .collect(Collectors.groupingBy(system -> system.stage, LinkedHashMap::new, Collectors.toList()))
                .forEach((stage, members) ->
                        plans.put(stage, new StagePlan(state, profiled, members, ordering.graphOf(members))));
        return plans;
    }

    private SystemNode setUp(Registration.OfSystem system) {
        Stage stage = system.stage();
        StageOrder.Part part = places.partOf(stage);
        if (part == null && !places.isOnDemand(stage)) {
            throw new IllegalStateException("System '" + system.name() + "' is in the stage " + stage + ", which has no"
                    + " place in the frame. Add it with addStageBefore or addStageAfter, add the plugin that it belongs to,"
                    + " or use one of " + places.inFrame() + ".");
        }
        Setup setup = new Setup(state, "System", system.name(), system.author(), part);
        systemStates.add(setup.systemState);
        profiled.systems.add(setup);
        BooleanSupplier body = setup.complete(system.factory()::setUp);
        ReadAudit audit = auditOf(setup);
        BooleanSupplier tracked = setup.conditions.tracking(body, setup.conditions.bodyLastRun);
        Switches.Switch ownSwitch = state.switches.add(system.name(), setup.sets);
        BooleanSupplier run = () -> ownSwitch.isOn() && setup.conditions.isOpen() && tracked.getAsBoolean();
        return new SystemNode(stage, setup, audit == null ? run : () -> audit.run(run));
    }

    private @Nullable ReadAudit auditOf(Setup setup) {
        return auditsReads && !setup.context.isDirect() ? new ReadAudit(setup, state.app.storage()) : null;
    }

    @SuppressWarnings("unchecked") // The builder's signatures match each factory to its events.
    private void register(Registration.OfObserver registration) {
        Setup setup = new Setup(
                state, "Observer", registration.name(), registration.factory().getClass(), null);
        systemStates.add(setup.systemState);
        profiled.observers.add(setup);
        Consumer<Object> body = (Consumer<Object>) setup.complete(registration.factory()::setUp);
        if (!setup.after.isEmpty() || !setup.before.isEmpty() || !setup.sets.isEmpty()) {
            throw new IllegalStateException(
                    setup + " uses before, after or inSet, but observers run in the order of their"
                            + " registration. Register them in the order that you want.");
        }
        Consumer<Object> run = event -> setup.conditions.runIfOpen(body, event);
        ReadAudit audit = auditOf(setup);
        Observer observer = new Observer(
                setup.context, audit == null ? run : audit.ofObserver(run), Names.isHeddlesOwn(setup.name()));
        if (registration.kind() == null) {
            state.observers.add(registration.type(), observer);
        } else {
            state.lifecycles.add(registration.kind(), registration.type(), observer);
        }
    }
}
