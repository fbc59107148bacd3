package dev.heddle.host.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.External;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.host.NodeRef;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The world, for a system or observer whose changes depend on what a host says.
 *
 * <p>All that it does with nodes goes inside {@link #withHost}, which is the source of an {@link External}. Each change
 * that it makes there is a value of that external. So a recording logs the changes, and a replay makes them again, in
 * the same order and with the same observers, without a host and without what this module remembers of one.
 */
public final class LoggedWorld {
    /** Logs hold these records by their names and those of their fields. */
    sealed interface Change {}

    record Spawn() implements Change {}

    record Despawn(Entity entity) implements Change {}

    record Insert(Entity entity, List<Object> components) implements Change {}

    record Remove(Entity entity, List<String> types) implements Change {}

    record Trigger(Object event) implements Change {}

    private final World world;
    private final External<Change> external;
    private final Map<String, Class<?>> removable = new HashMap<>();
    private final Consumer<Change> apply = this::apply;
    private @Nullable Consumer<Change> changes;
    private @Nullable Entity spawned;

    /** It can remove references and components of these types, which a log knows only by name. */
    public LoggedWorld(SystemSetup system, Class<?>... removableTypes) {
        world = system.world();
        external = system.external(Change.class);
        removable.put(NodeRef.class.getName(), NodeRef.class);
        Arrays.stream(removableTypes).forEach(type -> removable.put(type.getName(), type));
    }

    /** Runs code that may use the host and change this world, unless a replay has its changes. */
    public void withHost(Runnable code) {
        external.poll(sourceOf(code), apply);
    }

    /** The same as a system's body, which makes its source once and not in each frame. */
    public Runnable bodyWithHost(Runnable code) {
        Consumer<Consumer<Change>> source = sourceOf(code);
        return () -> external.poll(source, apply);
    }

    private Consumer<Consumer<Change>> sourceOf(Runnable code) {
        return inner -> {
            // An observer may set itself off.
            Consumer<Change> outer = changes;
            changes = inner;
            try {
                code.run();
            } finally {
                changes = outer;
            }
        };
    }

    void reportGap(String sentence) {
        external.reportGap(sentence);
    }

    /** The world itself, which must only be read. */
    public World view() {
        return world;
    }

    public <T> @Nullable T get(Entity entity, Class<T> type) {
        return world.get(entity, type);
    }

    public boolean has(Entity entity, Class<?> type) {
        return world.has(entity, type);
    }

    public boolean isAlive(Entity entity) {
        return world.isAlive(entity);
    }

    public Entity spawn() {
        make(new Spawn());
        return requireNonNull(spawned);
    }

    public void despawn(Entity entity) {
        make(new Despawn(entity));
    }

    public void insert(Entity entity, Object... components) {
        make(new Insert(entity, List.of(components)));
    }

    public void remove(Entity entity, Class<?>... types) {
        make(new Remove(entity, Arrays.stream(types).map(Class::getName).toList()));
    }

    public void trigger(Object event) {
        make(new Trigger(event));
    }

    private void make(Change change) {
        requireNonNull(changes, "A change is made outside withHost.").accept(change);
    }

    private void apply(Change change) {
        if (change instanceof Insert insert) {
            world.insert(insert.entity, insert.components.toArray());
        } else if (change instanceof Trigger trigger) {
            world.trigger(trigger.event);
        } else if (change instanceof Remove remove) {
            world.remove(
                    remove.entity,
                    remove.types.stream()
                            .map(removable::get)
                            .filter(Objects::nonNull)
                            .toArray(Class<?>[]::new));
        } else if (change instanceof Despawn despawn) {
            world.despawn(despawn.entity);
        } else {
            spawned = world.spawn();
        }
    }
}
