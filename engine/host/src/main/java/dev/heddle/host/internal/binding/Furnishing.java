package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.host.internal.Failures;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an entity is to get with its node. Each part adds to it, so that it all arrives in one insertion. */
public final class Furnishing {
    /** The event that asks the parts. It is empty in a replay, whose log has the insertion. */
    public static final class Request {
        /** Logs hold this record by its name. */
        record Saved() {}

        private final @Nullable Furnishing furnishing;

        Request(@Nullable Furnishing furnishing) {
            this.furnishing = furnishing;
        }
    }

    private final LoggedWorld world;
    private final Entity entity;
    private final Object node;
    private final boolean restored;
    private final Failures failures = new Failures();
    private final Map<Class<?>, Object> components = new LinkedHashMap<>();

    Furnishing(LoggedWorld world, Entity entity, Object node, boolean restored) {
        this.restored = restored;
        this.world = world;
        this.entity = entity;
        this.node = node;
    }

    /** Declares the direct access that an observer of requests needs. If the body throws, the entity gets nothing. */
    public static Consumer<Request> observer(SystemSetup system, Consumer<Furnishing> body) {
        World unused = system.world();
        return request -> {
            Furnishing furnishing = request.furnishing;
            if (furnishing != null) {
                furnishing.failures.guard(body).accept(furnishing);
            }
        };
    }

    /**
     * Whether the entity had this node when a snapshot was taken. It then lacks only what snapshots leave out, or what
     * systems removed.
     */
    public boolean isRestored() {
        return restored;
    }

    public Entity entity() {
        return entity;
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
            replace(component);
        }
    }

    /** Adds a component, in place of any of its type. */
    public void replace(Object component) {
        components.put(typeOf(component), component);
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
