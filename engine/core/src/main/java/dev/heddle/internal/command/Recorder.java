package dev.heddle.internal.command;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer.Op;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.ComponentCheck;
import dev.heddle.internal.types.ComponentCheck.Signature;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.types.Template;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks each command's arguments and appends it to a buffer. Subclasses say which buffer, and who may use it. */
public abstract class Recorder implements Commands {
    private final ComponentCheck check = new ComponentCheck();

    /** Null at first, and while it is in use, since a recording function may set another delay. */
    private @Nullable CommandHolder holder;

    /** The buffer for the calling thread. It throws if that thread may not record now. */
    protected abstract CommandBuffer open();

    /** Follows each {@link #open} that returned. */
    protected void recorded() {}

    @Override
    public final void spawn(Object... arguments) {
        Template prefab = prefabIn(arguments);
        if (prefab != null && prefab.needsIds()) {
            requireOverrides(arguments);
            open().addPrefab(Op.SPAWN_PREFAB, 0, arguments);
        } else {
            Object[] components = prefab == null ? arguments : prefab.expand(arguments);
            Signature signature = check.requireComponents(components);
            open().addAll(Op.SPAWN, 0, signature, components);
        }
        recorded();
    }

    /** Records a spawn under an id that is reserved now. */
    public final Entity spawn(IdAllocator ids, Object[] arguments) {
        Template prefab = prefabIn(arguments);
        long id;
        if (prefab != null && prefab.needsIds()) {
            requireOverrides(arguments);
            CommandBuffer buffer = open();
            id = ids.reserve();
            buffer.addPrefab(Op.SPAWN_PREFAB_RESERVED, id, arguments);
        } else {
            Object[] components = prefab == null ? arguments : prefab.expand(arguments);
            Signature signature = check.requireComponents(components);
            CommandBuffer buffer = open();
            id = ids.reserve();
            buffer.addAll(Op.SPAWN_RESERVED, id, signature, components);
        }
        recorded();
        return Entity.fromBits(id);
    }

    private static @Nullable Template prefabIn(Object[] arguments) {
        return Template.in(arguments, 0, requireNonNull(arguments, "The components are null.").length);
    }

    private void requireOverrides(Object[] arguments) {
        check.requireComponents(Arrays.copyOfRange(arguments, 1, arguments.length));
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
    public final void after(Duration delay, Consumer<Commands> recording) {
        long nanos = nanosOf(delay);
        List<HeldCommand> commands = holdForDelay(recording);
        run(new Action.SetDelay(nanos, HeldCommand.onlyTargetOf(commands), null, commands));
    }

    @Override
    public final void after(Duration delay, @Nullable Entity owner, String name, Consumer<Commands> recording) {
        run(new Action.SetDelay(nanosOf(delay), owner, Names.require(name), holdForDelay(recording)));
    }

    private static long nanosOf(Duration delay) {
        if (requireNonNull(delay, "The delay is null.").isNegative()) {
            throw new IllegalArgumentException("The delay is " + delay + "; give 0 or more.");
        }
        return TimeUnit.NANOSECONDS.convert(delay);
    }

    private List<HeldCommand> holdForDelay(Consumer<Commands> recording) {
        List<HeldCommand> commands = hold(recording);
        for (HeldCommand command : commands) {
            if (command instanceof HeldCommand.Run run && !(run.action() instanceof Record)) {
                throw new IllegalArgumentException(
                        "A delay cannot run a lambda, which no snapshot could hold. Trigger an event for an observer, or make the action a record.");
            }
        }
        return commands;
    }

    /** Runs a recording function, and returns its commands instead of recording them. */
    private List<HeldCommand> hold(Consumer<Commands> recording) {
        // Opening refuses a foreign thread before it can take the holder.
        open();
        recorded();
        CommandHolder taken = holder != null ? holder : new CommandHolder();
        holder = null;
        List<HeldCommand> commands = taken.hold(recording);
        holder = taken;
        return commands;
    }

    @Override
    public final void cancelDelay(@Nullable Entity owner, String name) {
        run(new Action.CancelDelay(owner, Names.require(name)));
    }

    @Override
    public final void startTask(@Nullable Entity owner, Object request) {
        run(new Action.StartTask(owner, requireNonNull(request, "The request is null.")));
    }

    @Override
    public final void setEnabled(String systemOrSet, boolean enabled) {
        run(new Action.SetEnabled(Names.require(systemOrSet), enabled));
    }

    @Override
    public final void closeApp() {
        open().add(Op.CLOSE_APP);
        recorded();
    }
}
