package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The event that asks each part what an entity should get with its node, so that it all arrives in one insertion. */
public final class Furnishing {
    private final World world;
    private final Entity entity;
    private final Object node;
    private final Map<Class<?>, Object> components = new LinkedHashMap<>();

    Furnishing(World world, Entity entity, Object node) {
        this.world = world;
        this.entity = entity;
        this.node = node;
    }

    /** Declares the direct access that an observer of this event needs. */
    public static Consumer<Furnishing> observer(SystemSetup system, Consumer<Furnishing> body) {
        World unused = system.world();
        return body;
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
        if (!components.isEmpty() && world.isAlive(entity)) {
            world.insert(entity, components.values().toArray());
        }
    }
}
