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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    ModelCommands(ModelApp app) {
        this.app = app;
        world = app.world;
    }

    /** Applies a command that was recorded. */
    void apply(Command command) {
        world.begin();
        skipped += isAimedAtTheDead(command) ? 1 : 0;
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
            case FAIL -> throw new PlannedFailure();
        }
    }

    private boolean isAimedAtTheDead(Command command) {
        return command.verb().hasTarget() && !world.isAlive(command.target());
    }

    /** Spawns the entity if it is not alive yet. */
    void insert(Entity entity, List<Kind> kinds, Object... values) {
        Map<Kind, Cell> components = new EnumMap<>(Kind.class);
        components.putAll(world.isAlive(entity) ? world.componentsOf(entity) : Map.of());
        List<Notice> notices = new ArrayList<>();
        for (int index = 0; index < values.length; index++) {
            Kind kind = kinds.get(index);
            Object old = world.get(entity, kind);
            notices.add(
                    old == null
                            ? new Notice(Cause.ADDED, kind, new Added<>(entity, values[index]))
                            : new Notice(Cause.REPLACED, kind, new Replaced<>(entity, old, values[index])));
            world.write(components, kind, values[index]);
        }
        world.place(entity, components);
        announce(notices);
    }

    void remove(Entity entity, List<Kind> kinds) {
        List<Notice> notices = noteRemovals(entity, kinds);
        Map<Kind, Cell> components = new EnumMap<>(world.componentsOf(entity));
        kinds.forEach(components::remove);
        world.place(entity, components);
        announce(notices);
    }

    void despawn(Entity entity) {
        Set<Kind> order = new LinkedHashSet<>(List.of(Kind.PARENT, Kind.CHILDREN));
        app.spec.observers().stream()
                .filter(observer -> observer.cause() == Cause.REMOVED)
                .forEach(observer -> order.add(observer.kind()));
        order.addAll(List.of(Kind.values()));
        List<Notice> notices = noteRemovals(entity, order);
        world.despawn(entity);
        announce(notices);
    }

    private List<Notice> noteRemovals(Entity entity, Collection<Kind> kinds) {
        List<Notice> notices = new ArrayList<>();
        for (Kind kind : kinds) {
            Object value = world.get(entity, kind);
            if (value != null) {
                Removed<Object> removal = new Removed<>(entity, value);
                app.messages.write(new Topic(kind, true), removal);
                notices.add(new Notice(Cause.REMOVED, kind, removal));
            }
        }
        return notices;
    }

    private void removeResource(Kind kind) {
        if (world.resources.remove(kind) != null) {
            world.resourceRemovals.put(kind, world.now);
        }
    }

    private void trigger(Command.Signal signal) {
        announce(List.of(new Notice(signal instanceof Command.Ping ? Cause.PING : Cause.PONG, null, signal)));
    }

    private void announce(List<Notice> notices) {
        world.interruptFor(() -> {
            List<ModelRun> runs = new ArrayList<>();
            for (Notice notice : notices) {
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
