package dev.heddle.internal.command;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer.Op;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.types.ComponentCheck;
import dev.heddle.internal.types.ComponentCheck.Signature;
import dev.heddle.internal.types.Keys;
import java.util.function.Consumer;

/** Checks each command's arguments and appends it to a buffer. Subclasses say which buffer, and who may use it. */
public abstract class Recorder implements Commands {
    private final ComponentCheck check = new ComponentCheck();

    /** The buffer for the calling thread. It throws if that thread may not record now. */
    protected abstract CommandBuffer open();

    /** Follows each {@link #open} that returned. */
    protected void recorded() {}

    @Override
    public final void spawn(Object... components) {
        Signature signature = check.requireComponents(components);
        open().addAll(Op.SPAWN, 0, signature, components);
        recorded();
    }

    /** Records a spawn under an id that is reserved now. */
    public final Entity spawn(IdAllocator ids, Object[] components) {
        Signature signature = check.requireComponents(components);
        CommandBuffer buffer = open();
        long id = ids.reserve();
        buffer.addAll(Op.SPAWN_RESERVED, id, signature, components);
        recorded();
        return Entity.fromBits(id);
    }

    @Override
    public final void despawn(Entity entity) {
        long id = Keys.idOf(entity);
        open().addDespawn(id);
        recorded();
    }

    @Override
    public final void insert(Entity entity, Object... components) {
        long id = Keys.idOf(entity);
        // The usual call, in which the compiler can then do without the array.
        if (components != null && components.length == 1) {
            Signature signature = check.requireComponent(components[0]);
            open().addOne(Op.INSERT, id, signature, components[0]);
        } else {
            Signature signature = check.requireComponents(components);
            open().addAll(Op.INSERT, id, signature, components);
        }
        recorded();
    }

    @Override
    public final void remove(Entity entity, Class<?>... types) {
        long id = Keys.idOf(entity);
        if (types != null && types.length == 1) {
            Signature signature = check.requireType(types[0]);
            open().addOne(Op.REMOVE, id, signature, types[0]);
        } else {
            Signature signature = check.requireTypes(types);
            open().addAll(Op.REMOVE, id, signature, types);
        }
        recorded();
    }

    @Override
    public final void insertResource(Object resource) {
        Class<?> type = Keys.ofResource(resource);
        open().add(Op.INSERT_RESOURCE, type, resource);
        recorded();
    }

    @Override
    public final <T> void insertResource(Class<T> type, T resource) {
        Keys.requireResource(type, resource);
        Keys.requireChangeable(type);
        open().add(Op.INSERT_RESOURCE, type, resource);
        recorded();
    }

    @Override
    public final void removeResource(Class<?> type) {
        Keys.requireChangeable(type);
        open().add(Op.REMOVE_RESOURCE, type);
        recorded();
    }

    @Override
    public final void trigger(Object event) {
        Keys.requireEvent(event);
        open().add(Op.TRIGGER, event);
        recorded();
    }

    @Override
    public final void run(Consumer<World> action) {
        requireNonNull(action, "The action is null.");
        open().add(Op.RUN, action);
        recorded();
    }

    @Override
    public final void closeApp() {
        open().add(Op.CLOSE_APP);
        recorded();
    }
}
