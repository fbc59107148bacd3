package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.command.CommandHolder;
import dev.heddle.internal.command.HeldCommand;
import dev.heddle.internal.query.jit.QueryClasses;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.SourcesReader;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.ValueIndex;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.EntityList;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.types.Template;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link World}: each method passes {@link DirectAccess} and then acts on the storage. */
final class DirectWorld implements World, Action.Target {
    final WorldState state;
    private final DirectAccess access;
    private final Storage storage;
    private final Applier applier;

    DirectWorld(WorldState state) {
        this.state = state;
        access = state.access;
        applier = state.applier;
        storage = state.app.storage();
    }

    @Override
    public Entity spawn(Object... components) {
        requireNonNull(components, "The components are null.");
        RunContext context = access.enterToChange();
        try {
            Template prefab = Template.in(components, 0, components.length);
            long id = prefab == null
                    ? storage.spawn(IdAllocator.NONE, components, 0, components.length)
                    : spawnPrefab(prefab, components);
            applier.afterDirectChange();
            return Entity.fromBits(id);
        } finally {
            access.exit(context);
        }
    }

    private long spawnPrefab(Template prefab, Object[] arguments) {
        if (prefab.needsIds()) {
            return state.jointSpawns.spawnPrefab(IdAllocator.NONE, prefab, arguments);
        }
        Object[] components = prefab.expand(arguments);
        return storage.spawn(IdAllocator.NONE, components, 0, components.length);
    }

    @Override
    public List<Entity> spawnBatch(int count, IntFunction<?>... components) {
        if (count < 0) {
            throw new IllegalArgumentException("Cannot spawn " + count + " entities: the count must be 0 or more.");
        }
        for (IntFunction<?> function : components) {
            requireNonNull(function, "A component function is null.");
        }
        RunContext context = access.enterToChange();
        try {
            long[] ids = storage.spawnBatch(count, components);
            applier.afterDirectChange();
            return new EntityList(ids);
        } finally {
            access.exit(context);
        }
    }

    @Override
    public boolean despawn(Entity entity) {
        long id = Keys.idOf(entity);
        RunContext context = access.enterToChange();
        try {
            boolean wasAlive = storage.despawn(id);
            applier.afterDirectChange();
            return wasAlive;
        } finally {
            access.exit(context);
        }
    }

    @Override
    public void insert(Entity entity, Object... components) {
        long id = Keys.idOf(entity);
        requireNonNull(components, "The components are null.");
        RunContext context = access.enterToChange();
        try {
            if (!storage.insert(id, components, 0, components.length)) {
                throw new IllegalArgumentException(
                        entity + " is not alive, so nothing can be inserted on it. Ask isAlive first.");
            }
            applier.afterDirectChange();
        } finally {
            access.exit(context);
        }
    }

    @Override
    public boolean remove(Entity entity, Class<?>... types) {
        long id = Keys.idOf(entity);
        requireNonNull(types, "The component types are null.");
        RunContext context = access.enterToChange();
        try {
            boolean hadAny = storage.remove(id, types, 0, types.length) == Storage.Removal.REMOVED;
            applier.afterDirectChange();
            return hadAny;
        } finally {
            access.exit(context);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds that type.
    public <T> @Nullable T get(Entity entity, Class<T> key) {
        RunContext context = access.toRead();
        long id = Keys.idOf(entity);
        ComponentType type = storage.types.find(key);
        if (type == null) {
            return null;
        }
        context.requireSafeOnOtherRow(type, false);
        return (T) storage.get(id, type);
    }

    @Override
    public Optional<Entity> find(Object key) {
        RunContext context = access.toRead();
        ValueIndex index = storage.indexOf(Keys.of(requireNonNull(key, "The key is null.")));
        context.requireSafeToFind(index.type());
        return Optional.ofNullable(index.find(key));
    }

    @Override
    public Sources sources(Class<?> relation) {
        return new SourcesReader(state.relations.require(relation, null), access::toRead);
    }

    @Override
    public Sources sources(Class<?> relation, String field) {
        return new SourcesReader(
                state.relations.require(relation, requireNonNull(field, "The field is null.")), access::toRead);
    }

    @Override
    public boolean has(Entity entity, Class<?> key) {
        access.toRead();
        long address = storage.addressOf(Keys.idOf(entity));
        Table table = storage.tableAt(address);
        ComponentType type = storage.types.find(key);
        return table != null && type != null && table.has(type, RowAddress.row(address));
    }

    @Override
    public boolean isAlive(Entity entity) {
        access.toRead();
        return storage.tableOf(Keys.idOf(entity)) != null;
    }

    @Override
    public int entityCount() {
        access.toRead();
        return storage.entityCount();
    }

    @Override
    public Query query() {
        state.queries.requireDeclaring();
        return QueryClasses.newQuery(World.class, 0, state.app, state.queries, storage.now, new LastRun());
    }

    @Override
    public <T> T resource(Class<T> type) {
        access.toRead();
        Object resource = storage.resources.find(type);
        if (resource == null) {
            throw new NoSuchElementException("There is no resource " + Keys.nameOf(type)
                    + ". Add it with addResource or insertResource, or use findResource.");
        }
        return type.cast(resource);
    }

    @Override
    public <T> Optional<T> findResource(Class<T> type) {
        access.toRead();
        return Optional.ofNullable(type.cast(storage.resources.find(type)));
    }

    @Override
    public void insertResource(Object resource) {
        putResource(Keys.ofResource(resource), resource);
    }

    @Override
    public <T> void insertResource(Class<T> type, T resource) {
        Keys.requireResource(type, resource);
        putResource(type, resource);
    }

    private void putResource(Class<?> type, Object resource) {
        Keys.requireChangeable(type);
        RunContext context = access.enterToChange();
        try {
            storage.resources.insert(type, resource);
        } finally {
            access.exit(context);
        }
    }

    @Override
    public boolean removeResource(Class<?> type) {
        Keys.requireChangeable(type);
        RunContext context = access.enterToChange();
        try {
            return storage.resources.remove(type);
        } finally {
            access.exit(context);
        }
    }

    @Override
    public void trigger(Object event) {
        Keys.requireEvent(event);
        interrupt(() -> applier.deliver(event));
    }

    @Override
    public void runStage(Stage stage) {
        requireNonNull(stage, "The stage is null.");
        interrupt(() -> state.driver.runOnDemand(stage));
    }

    @Override
    public RandomGenerator random(String name) {
        return state.random.generator(state, Names.require(name));
    }

    @Override
    public void watch(Collection<Class<?>> written, LongConsumer listener, Runnable work) {
        requireNonNull(listener, "The listener is null.");
        access.change(() -> {
            List<ComponentType> types =
                    written.stream().map(storage.types::register).toList();
            LongConsumer outer = storage.watcher;
            types.forEach(type -> type.watchers++);
            storage.watcher = outer == null ? listener : outer.andThen(listener);
            try {
                work.run();
            } finally {
                storage.watcher = outer;
                types.forEach(type -> type.watchers--);
            }
        });
    }

    @Override
    public void apply(Consumer<Commands> recording) {
        List<HeldCommand> commands = new CommandHolder().hold(recording);
        interrupt(() -> commands.forEach(applier::apply));
    }

    @Override
    public void perform(Action action) {
        access.change(() -> state.perform(action));
    }

    @Override
    public Optional<Duration> timeLeft(@Nullable Entity owner, String name) {
        access.toRead();
        return state.delays.timeLeft(owner, Names.require(name));
    }

    @Override
    public void setEnabled(String systemOrSet, boolean enabled) {
        // Asked first, or a recording would take a refused name for a change of the world.
        var unused = isEnabled(systemOrSet);
        access.change(() -> {
            storage.guard.requireUnlocked();
            state.switches.setEnabled(systemOrSet, enabled);
            state.driver.enabledSet(systemOrSet, enabled);
        });
    }

    @Override
    public boolean isEnabled(String systemOrSet) {
        access.toRead();
        return state.switches.isEnabled(systemOrSet);
    }

    private void interrupt(Runnable work) {
        RunContext context = access.enterToChange();
        try {
            storage.guard.requireUnlocked();
            applier.interrupting(work);
        } finally {
            access.exit(context);
        }
    }

    @Override
    public void trim() {
        access.change(storage::trim);
    }

    @Override
    public long skippedCommands() {
        access.toRead();
        return applier.skippedCommands();
    }

    @Override
    public Optional<String> whyNotInColumns(Class<?> type) {
        Keys.requireComponentType(type);
        return Layout.of(type).whyByReference();
    }
}
