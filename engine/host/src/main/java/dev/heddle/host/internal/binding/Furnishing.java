package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.host.internal.Failures;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The event that asks each part what an entity should get with its node, so that it all arrives in one insertion. */
public final class Furnishing {
    private final World world;
    private final Entity entity;
    private final Object node;
    private final boolean restored;
    private final Failures failures = new Failures();
    private final Map<Class<?>, Object> components = new LinkedHashMap<>();

    Furnishing(World world, Entity entity, Object node, boolean restored) {
        this.restored = restored;
        this.world = world;
        this.entity = entity;
        this.node = node;
    }

    /** Declares the direct access that an observer of this event needs. If the body throws, the entity gets nothing. */
    public static Consumer<Furnishing> observer(SystemSetup system, Consumer<Furnishing> body) {
        World unused = system.world();
        return furnishing -> furnishing.failures.guard(body).accept(furnishing);
    }

    /**
     * Whether the entity had this node when a snapshot was taken. It then lacks only what snapshots leave out, or what
     * systems removed.
     */
    public boolean isRestored() {
        return restored;
    }

    public Object node() {
        return node;
    }

    public boolean lacks(Class<?> type) {
        return !components.containsKey(type) && !world.has(entity, type);
    }

    /** Adds a component, unless the entity has one of that type or an earlier offer gave it one. */
    public void offer(Object component) {
        if (lacks(typeOf(component))) {
            components.put(typeOf(component), component);
        }
    }

    public static Class<?> typeOf(Object component) {
        return component instanceof Enum<?> constant ? constant.getDeclaringClass() : component.getClass();
    }

    void insert() {
        failures.rethrow();
        if (!components.isEmpty() && world.isAlive(entity)) {
            world.insert(entity, components.values().toArray());
        }
    }
}
