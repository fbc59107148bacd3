package dev.heddle.internal.storage;

import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One world's data, and the structural changes to it.
 *
 * <p>Components come as a stretch of an array, so that a command buffer can pass its own. Each change validates its
 * arguments, and gets its defaults, before it touches anything.
 */
public final class Storage {
    public enum Removal {
        NOT_ALIVE,
        HAD_NONE,
        REMOVED
    }

    /** Enough bundles for any program that lists its components in a few fixed orders. */
    private static final int BUNDLES_ALWAYS_KEPT = 4_096;

    private static final int BUNDLES_KEPT_PER_TABLE = 8;

    /** The tick of whatever has exclusive access. */
    public final Tick now = new Tick();

    public final ComponentTypes types = new ComponentTypes();
    public final Tables tables = new Tables(types);
    public final Resources resources = new Resources(now);
    public final StructureGuard guard = new StructureGuard();
    public final IdAllocator ids = new IdAllocator(IdAllocator.MAX_SLOTS);
    final Locations locations = new Locations();
    private final List<Runnable> onTrim = new ArrayList<>();
    private final List<Runnable> onNewTables = new ArrayList<>();
    /** Hears of each entity that has changed. While there is one, no command is applied in bulk. */
    public @Nullable LongConsumer watcher;

    Dependents[] dependents = {};
    Bundle noTypes = newTrie();
    private long bundles;
    int entityCount;

    public Storage() {
        // Above the 0 of a system that has never run, to which everything is news.
        now.advance();
    }

    private Bundle newTrie() {
        return new Bundle(types, tables, this::countBundle);
    }

    /** Components that come in any order, as from a set, make a bundle for each order. So the cache starts anew. */
    private void countBundle() {
        if (++bundles > BUNDLES_ALWAYS_KEPT + (long) BUNDLES_KEPT_PER_TABLE * tables.count()) {
            noTypes = newTrie();
            bundles = 0;
        }
    }

    public int entityCount() {
        return entityCount;
    }

    /** Indexes a type that is {@link Indexable}, while the app is built and before any query is declared. */
    public void addIndex(Class<?> key) {
        ComponentType type = types.register(key);
        ValueIndex index = new ValueIndex(type);
        type.index = index;
        onNewTables(() -> index.rebuild(tables));
    }

    public ValueIndex indexOf(Class<?> key) {
        ComponentType type = types.find(key);
        if (type == null || type.index == null) {
            String name = Keys.nameOf(key);
            throw new IllegalArgumentException(
                    name + " has no index to find an entity by. Call addIndex(" + name + ".class) on the builder.");
        }
        return type.index;
    }

    /** See {@link RowAddress}. */
    public long addressOf(long id) {
        return locations.addressOf(id);
    }

    /** Null unless the entity is alive. */
    public @Nullable Table tableOf(long id) {
        return tableAt(addressOf(id));
    }

    public @Nullable Table tableAt(long address) {
        return address == RowAddress.NOWHERE ? null : tables.get(RowAddress.table(address));
    }

    /**
     * Spawns an entity and returns its id.
     *
     * @param reserved its id, or {@link IdAllocator#NONE} to take the next
     */
    public long spawn(long reserved, Object[] components, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusComponents(components, from, count);
        if (bundle.lacksRequirements(null, 0)) {
            Object[] whole = guard.whileLocked(() -> bundle.withDefaults(components, from, null, 0));
            return spawn(reserved, whole, 0, whole.length);
        }
        Transition spawning = bundle.spawning();
        spawning.reserve(1);
        long id = reserved == IdAllocator.NONE ? ids.reserve() : reserved;
        locations.add(id, spawning.target.index, spawning.target.size());
        entityCount++;
        write(bundle, components, from, spawning, spawning.target.add(id));
        changed(id);
        return id;
    }

    public void changed(long id) {
        if (watcher != null) {
            watcher.accept(id);
        }
    }

    /** Checks the components of a spawn and adds those that they require, after which the spawn runs no other code. */
    public Object[] withDefaults(Object[] components) {
        Bundle bundle = noTypes.plusComponents(components, 0, components.length);
        return guard.whileLocked(() -> bundle.withDefaults(components, 0, null, 0));
    }

    private void write(Bundle bundle, Object[] components, int from, Transition way, int row) {
        for (int index = 0; bundle.tracked && index < bundle.types.length; index++) {
            ComponentType type = bundle.types[index];
            boolean replaces = (type.sparse ? way.target : way.source).has(type, row);
            Tracking.arriving(type, components[from + index], replaces, way.target, row, now.value);
        }
        way.arrivals.first.write(components, from, row);
        way.addSparse(row);
    }

    public long[] spawnBatch(int count, IntFunction<?>[] makers) {
        guard.beginChange();
        ids.requireRoomFor(count);
        long[] spawned = new long[count];
        if (count > 0) {
            Bundle bundle = guard.whileLocked(() -> BatchSpawn.fill(noTypes, count, makers));
            Table table = bundle.spawning().target;

            ids.reserveAll(spawned);
            locations.addAll(spawned, table.index, table.size());
            table.addAll(spawned);
            entityCount += count;
            for (int row = table.size() - count; bundle.sparse.length > 0 && row < table.size(); row++) {
                bundle.spawning().addSparse(row);
            }
            if (bundle.tracked) {
                Tracking.arrived(bundle.types, table, table.size() - count, now.value);
            }
            for (int index = 0; watcher != null && index < count; index++) {
                changed(spawned[index]);
            }
        }
        return spawned;
    }

    /** Says whether the entity was alive, as does {@link #insert}. */
    public boolean despawn(long id) {
        guard.beginChange();
        long address = addressOf(id);
        Table table = tableAt(address);
        if (table == null) {
            return false;
        }
        int row = RowAddress.row(address);
        if (table.observed) {
            Tracking.leaving(table.trackedTypes, table, row);
        }
        table.despawning().departures.first.takeOut(row, table.size() - 1, 0);
        noteFiller(table.takeOut(row), table, row);
        locations.remove(id);
        ids.release(id);
        entityCount--;
        for (Dependents some : dependents) {
            some.despawned(id);
        }
        changed(id);
        return true;
    }

    /**
     * Adds them unless they are there already. Callers wait until they have any, so that other apps' despawns pay
     * nothing.
     */
    public void tellOfDespawns(Dependents some) {
        if (!Arrays.asList(dependents).contains(some)) {
            dependents = Arrays.copyOf(dependents, dependents.length + 1);
            dependents[dependents.length - 1] = some;
        }
    }

    boolean hasDependents(long id) {
        for (Dependents some : dependents) {
            if (some.existFor(id)) {
                return true;
            }
        }
        return false;
    }

    public boolean isAlive(long id) {
        return addressOf(id) != RowAddress.NOWHERE;
    }

    /** Null if the entity is dead or lacks the component. */
    public @Nullable Object get(long id, ComponentType type) {
        long address = addressOf(id);
        Table table = tableAt(address);
        int row = RowAddress.row(address);
        return table != null && table.has(type, row) ? table.store(type.id).get(row) : null;
    }

    /** An entity's components in the order of their types' names, or none if it is dead. */
    public List<Object> componentsOf(long id) {
        Table table = tableOf(id);
        return table == null
                ? List.of()
                : Arrays.stream(table.types)
                        .sorted(Comparator.comparing(type -> type.key.getName()))
                        .map(type -> get(id, type))
                        .filter(Objects::nonNull)
                        .toList();
    }

    public boolean insert(long id, Object[] components, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusComponents(components, from, count);
        long address = addressOf(id);
        Table table = tableAt(address);
        if (table == null) {
            return false;
        }
        int row = RowAddress.row(address);
        if (bundle.lacksRequirements(table, row)) {
            Object[] whole = guard.whileLocked(() -> bundle.withDefaults(components, from, table, row));
            return insert(id, whole, 0, whole.length);
        }
        Transition transition = bundle.insertInto(table);
        write(bundle, components, from, transition, move(id, row, transition));
        changed(id);
        return true;
    }

    public Removal remove(long id, Object[] keys, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusTypes(keys, from, count);
        long address = addressOf(id);
        Table table = tableAt(address);
        if (table == null) {
            return Removal.NOT_ALIVE;
        }
        int row = RowAddress.row(address);
        if (bundle.observed) {
            Tracking.leaving(bundle.types, table, row);
        }
        Transition transition = bundle.removeFrom(table);
        boolean hadAny = transition.removeSparse(move(id, row, transition)) || transition.target != table;
        changed(id);
        return hadAny ? Removal.REMOVED : Removal.HAD_NONE;
    }

    /** Returns the entity's row in the target. */
    private int move(long id, int row, Transition way) {
        if (way.target == way.source) {
            way.reserve(0);
            return row;
        }
        way.reserve(1);
        way.departures.first.takeOut(row, way.source.size() - 1, way.target.size());
        return moveEntity(id, row, way);
    }

    /** The part of a move that touches none of the transition's chains. */
    int moveEntity(long id, int row, Transition way) {
        int targetRow = way.target.add(id);
        way.copyTicksAndSparse(row, targetRow);
        noteFiller(way.source.takeOut(row), way.source, row);
        locations.move(id, way.target.index, targetRow);
        return targetRow;
    }

    private void noteFiller(long id, Table table, int row) {
        if (id != IdAllocator.NONE) {
            locations.move(id, table.index, row);
        }
    }

    /** What spares a restore the scattered writes of finding every entity, if that pays. */
    public @Nullable Locations copyOfLocations() {
        return locations.copyIfDense(entityCount);
    }

    /** Returns what replaces all entities by those of some new tables, which cannot fail short of memory. */
    public Runnable prepare(List<Table> restored, FreeIds savedIds, @Nullable Locations saved) {
        int entities = restored.stream().mapToInt(Table::size).sum();
        Locations found = saved != null ? saved.copy() : Locations.of(restored, entities, savedIds.usedSlots());
        List<Runnable> parts = List.of(tables.prepare(restored.toArray(Table[]::new)), ids.prepare(savedIds));
        Bundle fresh = newTrie();
        return () -> {
            guard.version++;
            parts.forEach(Runnable::run);
            locations.adopt(found);
            entityCount = entities;
            noTypes = fresh;
            onNewTables.forEach(Runnable::run);
        };
    }

    /** Registers, while the app is built, something that refers to tables, which a trim or a restore replaces. */
    public void onNewTables(Runnable forget) {
        onNewTables.add(forget);
    }

    /** Registers, while the app is built, a cache or buffer that a trim should empty too. */
    public void onTrim(Runnable release) {
        onTrim.add(release);
    }

    public void trim() {
        guard.beginChange();
        noTypes = newTrie();
        tables.trim(locations);
        locations.trim();
        ids.trim();
        onNewTables.forEach(Runnable::run);
        onTrim.forEach(Runnable::run);
    }
}
