package dev.heddle.model;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.Cause;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.ModelWorld.Cell;
import dev.heddle.model.Outcome.Member;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs a generated app by the manual's rules, one thing after another.
 *
 * <p>The manual leaves open in which order the components of one command are announced. Like the engine, this takes
 * them as they were given.
 */
final class ModelApp {
    private final AppSpec spec;
    private final ModelWorld world = new ModelWorld();
    private final Map<String, Runner> runners = new TreeMap<>();
    private final List<Command> recorded = new ArrayList<>();
    private long skippedCommands;

    ModelApp(AppSpec spec) {
        this.spec = spec;
        spec.systems().forEach(system -> runners.put(system.name(), new Runner(system.name(), system.body())));
        spec.observers()
                .forEach(observer -> runners.put(observer.name(), new Runner(observer.name(), observer.body())));
        spec.population().forEach(this::apply);
    }

    Outcome runFrame() {
        for (Stage stage : AppSpec.STAGES) {
            for (SystemSpec system : Rules.totalOrder(spec, stage)) {
                runners.get(system.name()).runIfAllowed(Script::run);
            }
            applyRecorded();
        }
        List<Member> members = new ArrayList<>();
        world.inOrder().forEach(entity -> members.add(new Member(entity, valuesOf(world.componentsOf(entity)))));
        Map<String, Long> digests = new TreeMap<>();
        runners.forEach((name, runner) -> digests.put(name, runner.script.digest()));
        return new Outcome(members, valuesOf(world.resources), skippedCommands, digests);
    }

    private static Map<Kind, Object> valuesOf(Map<Kind, Cell> cells) {
        Map<Kind, Object> values = new EnumMap<>(Kind.class);
        cells.forEach((kind, cell) -> values.put(kind, cell.value()));
        return values;
    }

    private void applyRecorded() {
        List<Command> commands = List.copyOf(recorded);
        recorded.clear();
        commands.forEach(this::apply);
    }

    /** Applies a command, runs its observers, and then applies their commands: depth first. */
    private void apply(Command command) {
        world.now++;
        switch (command.verb()) {
            case SPAWN -> insert(world.nextId(), Map.of(), command);
            case SPAWN_WITH_ID -> insert(command.target(), Map.of(), command);
            case INSERT -> ifAlive(command, old -> insert(command.target(), old, command));
            case REMOVE -> ifAlive(command, old -> remove(command.target(), old, command.kinds()));
            case DESPAWN -> ifAlive(command, old -> despawn(command.target(), old));
            case TRIGGER -> trigger(command.signal());
            case INSERT_RESOURCE -> world.write(world.resources, command.kinds().get(0), command.values()[0]);
            case REMOVE_RESOURCE -> removeResource(command.kinds().get(0));
        }
        applyRecorded();
    }

    private void ifAlive(Command command, Consumer<Map<Kind, Cell>> change) {
        Map<Kind, Cell> components = world.componentsOf(command.target());
        if (components == null) {
            skippedCommands++;
        } else {
            change.accept(components);
        }
    }

    private void insert(Entity entity, Map<Kind, Cell> old, Command command) {
        Map<Kind, Cell> components = new EnumMap<>(Kind.class);
        components.putAll(old);
        command.kinds().forEach(kind -> world.write(components, kind, kind.make(command.seed())));
        world.place(entity, components);
        for (Kind kind : command.kinds()) {
            Object value = kind.make(command.seed());
            if (old.containsKey(kind)) {
                announce(
                        Cause.REPLACED,
                        kind,
                        new Replaced<>(entity, old.get(kind).value(), value));
            } else {
                announce(Cause.ADDED, kind, new Added<>(entity, value));
            }
        }
    }

    private void remove(Entity entity, Map<Kind, Cell> old, List<Kind> kinds) {
        Map<Kind, Cell> components = new EnumMap<>(old);
        kinds.forEach(components::remove);
        world.place(entity, components);
        for (Kind kind : kinds) {
            if (old.containsKey(kind)) {
                announce(
                        Cause.REMOVED, kind, new Removed<>(entity, old.get(kind).value()));
            }
        }
    }

    private void despawn(Entity entity, Map<Kind, Cell> old) {
        world.despawn(entity);
        old.forEach((kind, cell) -> announce(Cause.REMOVED, kind, new Removed<>(entity, cell.value())));
    }

    private void removeResource(Kind kind) {
        if (world.resources.remove(kind) != null) {
            world.resourceRemovals.put(kind, world.now);
        }
    }

    private void trigger(Command.Signal signal) {
        Cause cause = signal instanceof Command.Ping ? Cause.PING : Cause.PONG;
        for (ObserverSpec observer : spec.observers()) {
            if (observer.cause() == cause || observer.cause() == Cause.ANY_SIGNAL) {
                runners.get(observer.name()).runIfAllowed(script -> script.observe(signal));
            }
        }
    }

    private void announce(Cause cause, Kind kind, Object event) {
        for (ObserverSpec observer : spec.observers()) {
            if (observer.cause() == cause && observer.kind() == kind) {
                runners.get(observer.name()).runIfAllowed(script -> script.observe(event));
            }
        }
    }

    /** A script behind its conditions, each of which counts changes from its own last test. */
    private final class Runner {
        private final ModelHandles handles = new ModelHandles(world, recorded);
        private final List<BooleanSupplier> conditions = new ArrayList<>();
        private final Script script;

        Runner(String name, Body body) {
            script = new Script(name, body, handles);
            for (ConditionSpec condition : body.conditions()) {
                ModelHandles own = new ModelHandles(world, recorded);
                BooleanSupplier test = script.condition(condition, own);
                conditions.add(() -> {
                    boolean holds = test.getAsBoolean();
                    own.ran();
                    return holds;
                });
            }
        }

        void runIfAllowed(Consumer<Script> run) {
            world.now++;
            if (conditions.stream().allMatch(BooleanSupplier::getAsBoolean)) {
                run.accept(script);
                handles.ran();
            }
        }
    }
}
