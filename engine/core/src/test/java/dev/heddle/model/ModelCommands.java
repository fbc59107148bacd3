package dev.heddle.model;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.model.AppSpec.Cause;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.Topic;
import dev.heddle.model.ModelWorld.Cell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Changes the model's world. After each change its observers run, and then their commands are applied: depth first.
 *
 * <p>The manual leaves open in which order the components of a despawn are announced. Like the engine, this takes them
 * in the order of their first observers, among which the hierarchy's come first.
 */
final class ModelCommands {
    /** An event, and whose it is. The kind is null for a signal. */
    private record Notice(Cause cause, Kind kind, Object event) {}

    long skipped;
    long observerRuns;

    private final ModelApp app;
    private final ModelWorld world;

    /** Those of the change that is under way. */
    private final List<Notice> notices = new ArrayList<>();

    ModelCommands(ModelApp app) {
        this.app = app;
        world = app.world;
    }

    /** Applies a command that was recorded. */
    void apply(Command command) {
        world.begin();
        skipped += isAimedAtTheDead(command) && command.verb() != Command.Verb.CLONE ? 1 : 0;
        applyDirectly(command);
    }

    /** Applies a command as a part of the code that is under way. */
    void applyDirectly(Command command) {
        if (isAimedAtTheDead(command)) {
            return;
        }
        switch (command.verb()) {
            case SPAWN -> insert(world.nextId(), command.kinds(), command.values());
            case SPAWN_WITH_ID, INSERT -> insert(command.target(), command.kinds(), command.values());
            case REMOVE -> remove(command.target(), command.kinds());
            case DESPAWN -> despawn(command.target());
            case TRIGGER -> trigger(command.signal());
            case INSERT_RESOURCE -> world.write(world.resources, command.kinds().get(0), command.values()[0]);
            case REMOVE_RESOURCE -> removeResource(command.kinds().get(0));
            case REQUEST_STATE -> app.states.request(command.state(), command.reenters());
            case SPAWN_PREFAB -> new ModelGroups(app).spawnPrefab(command);
            case CLONE -> new ModelGroups(app).cloneGroup(command.target());
            case DELAY -> skipped += app.delays.set(command) ? 0 : 1;
            case CANCEL_DELAY -> app.delays.cancel(command.owner(), command.delayName());
            case START_TASK -> skipped += app.tasks.start(command.owner(), command.seed()) ? 0 : 1;
            case SWITCH -> {
                if (command.switchesOn()) {
                    app.switchedOff.remove(Command.switchOf(command.seed()));
                } else {
                    app.switchedOff.add(Command.switchOf(command.seed()));
                }
            }
            case FAIL -> throw new PlannedFailure();
        }
    }

    private boolean isAimedAtTheDead(Command command) {
        return command.verb().hasTarget() && !world.isAlive(command.target());
    }

    /** Spawns the entity if it is not alive yet. */
    void insert(Entity entity, List<Kind> kinds, Object... values) {
        Map<Kind, Object> components = new LinkedHashMap<>();
        IntStream.range(0, values.length).forEach(index -> components.put(kinds.get(index), values[index]));
        put(entity, components);
        endChange();
    }

    /** Inserts as a part of a change, which the caller ends. */
    void put(Entity entity, Map<Kind, Object> values) {
        Map<Kind, Cell> components = new EnumMap<>(Kind.class);
        components.putAll(world.isAlive(entity) ? world.componentsOf(entity) : Map.of());
        values.forEach((kind, value) -> {
            Object old = world.get(entity, kind);
            notices.add(
                    old == null
                            ? new Notice(Cause.ADDED, kind, new Added<>(entity, value))
                            : new Notice(Cause.REPLACED, kind, new Replaced<>(entity, old, value)));
            world.write(components, kind, value);
            app.relations.changed(entity, kind, value);
        });
        world.place(entity, components);
    }

    void settle() {
        app.relations.settle(source -> takeOff(source, List.of(Kind.FOLLOWS)), this::takeOut);
    }

    /** Dead targets take effect before any observer runs. */
    void endChange() {
        settle();
        List<Notice> all = List.copyOf(notices);
        notices.clear();
        announce(all);
    }

    void remove(Entity entity, List<Kind> kinds) {
        takeOff(entity, kinds);
        endChange();
    }

    private void takeOff(Entity entity, List<Kind> kinds) {
        noteRemovals(entity, kinds);
        Map<Kind, Cell> components = new EnumMap<>(world.componentsOf(entity));
        kinds.forEach(components::remove);
        world.place(entity, components);
    }

    void despawn(Entity entity) {
        takeOut(entity);
        endChange();
    }

    void takeOut(Entity entity) {
        Set<Kind> order = new LinkedHashSet<>(List.of(Kind.PARENT, Kind.CHILDREN));
        app.spec.observers().stream()
                .filter(observer -> observer.cause() == Cause.REMOVED)
                .forEach(observer -> order.add(observer.kind()));
        order.addAll(List.of(Kind.values()));
        noteRemovals(entity, order);
        world.despawn(entity);
        app.relations.despawned(entity);
        app.delays.despawned(entity);
        app.tasks.cancelThoseOf(entity);
    }

    private void noteRemovals(Entity entity, Collection<Kind> kinds) {
        for (Kind kind : kinds) {
            Object value = world.get(entity, kind);
            if (value != null) {
                Removed<Object> removal = new Removed<>(entity, value);
                app.messages.write(new Topic(kind, true), removal);
                notices.add(new Notice(Cause.REMOVED, kind, removal));
                app.relations.changed(entity, kind, null);
            }
        }
    }

    private void removeResource(Kind kind) {
        if (world.resources.remove(kind) != null) {
            world.resourceRemovals.put(kind, world.now);
        }
    }

    void trigger(Command.Signal signal) {
        announce(List.of(new Notice(signal instanceof Command.Ping ? Cause.PING : Cause.PONG, null, signal)));
    }

    private void announce(List<Notice> waiting) {
        world.interruptFor(() -> {
            List<ModelRun> runs = new ArrayList<>();
            for (Notice notice : waiting) {
                app.hierarchy.observe(notice.kind, notice.event);
                for (ObserverSpec observer : app.spec.observers()) {
                    if (hears(observer, notice)) {
                        ModelRun run = app.systems.get(observer.name()).observe(notice.event);
                        observerRuns++;
                        run.reportFailures();
                        runs.add(run);
                    }
                }
            }
            runs.forEach(ModelRun::applyCommands);
        });
    }

    private static boolean hears(ObserverSpec observer, Notice notice) {
        return notice.kind == null
                ? observer.cause() == notice.cause || observer.cause() == Cause.ANY_SIGNAL
                : observer.cause() == notice.cause && observer.kind() == notice.kind;
    }
}
