package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One world's data, and the structural changes to it.
 *
 * <p>Components come as a stretch of an array, so that a command buffer can pass its own. Each change validates its
 * arguments before it touches anything.
 */
public final class Storage {
    public final ComponentTypes types = new ComponentTypes();
    public final Tables tables = new Tables(types);
    public final Resources resources = new Resources();
    public final StructureGuard guard = new StructureGuard();
    public final IdAllocator ids = new IdAllocator(IdAllocator.MAX_SLOTS);
    private final Locations locations = new Locations();
    private final Bundle noTypes = new Bundle(types, tables);
    private int entityCount;

    public int entityCount() {
        return entityCount;
    }

    /** Null unless the entity is alive. */
    public @Nullable Table tableOf(long id) {
        int index = locations.tableOf(id);
        return index == Locations.NOWHERE ? null : tables.get(index);
    }

    /** The row of an entity that is known to be alive. */
    public int rowOf(long id) {
        return locations.rowOf(id);
    }

    public long spawn(Object[] components, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusComponents(components, from, count);
        long id = ids.reserve();
        place(id, bundle, components, from);
        return id;
    }

    public void spawnReserved(long id, Object[] components, int from, int count) {
        guard.beginChange();
        place(id, noTypes.plusComponents(components, from, count), components, from);
    }

    private void place(long id, Bundle bundle, Object[] components, int from) {
        Table table = bundle.spawnTable();
        table.reserve(1);
        bundle.write(components, from, table, table.size());
        addRow(id, table);
    }

    private void addRow(long id, Table table) {
        locations.put(id, table.index, table.size());
        table.add(id);
        entityCount++;
    }

    /** Fills spare rows first and adds them last, so that a function that throws leaves no entity behind. */
    public long[] spawnBatch(int count, IntFunction<?>[] makers) {
        guard.beginChange();
        ids.requireRoomFor(count);
        long[] spawned = new long[count];
        if (count > 0) {
            Table table = fillSpareRows(count, makers);
            for (int index = 0; index < count; index++) {
                spawned[index] = ids.reserve();
                addRow(spawned[index], table);
            }
        }
        return spawned;
    }

    private Table fillSpareRows(int count, IntFunction<?>[] makers) {
        guard.lock();
        try {
            Object[] first = Arrays.stream(makers).map(maker -> maker.apply(0)).toArray();
            Bundle bundle = noTypes.plusComponents(first, 0, first.length);
            Table table = bundle.spawnTable();
            table.reserve(count);
            bundle.write(first, 0, table, table.size());
            SpareRows.fill(table, bundle.types, makers, count);
            return table;
        } finally {
            guard.unlock();
        }
    }

    /** Says whether the entity was alive, as do {@link #insert} and {@link #remove}. */
    public boolean despawn(long id) {
        guard.beginChange();
        Table table = tableOf(id);
        if (table == null) {
            return false;
        }
        removeRow(table, rowOf(id));
        locations.remove(id);
        ids.release(id);
        entityCount--;
        return true;
    }

    public boolean insert(long id, Object[] components, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusComponents(components, from, count);
        Table table = tableOf(id);
        if (table == null) {
            return false;
        }
        Transition transition = bundle.insertInto(table);
        bundle.write(components, from, transition.target, move(id, transition));
        return true;
    }

    public boolean remove(long id, Object[] keys, int from, int count) {
        guard.beginChange();
        Bundle bundle = noTypes.plusTypes(keys, from, count);
        Table table = tableOf(id);
        if (table == null) {
            return false;
        }
        move(id, bundle.removeFrom(table));
        return true;
    }

    /** Returns the entity's row in the target. */
    private int move(long id, Transition transition) {
        int row = rowOf(id);
        Table target = transition.target;
        if (target == transition.source) {
            return row;
        }
        target.reserve(1);
        int targetRow = target.add(id);
        transition.copy(row, targetRow);
        removeRow(transition.source, row);
        locations.put(id, target.index, targetRow);
        return targetRow;
    }

    private void removeRow(Table table, int row) {
        if (table.remove(row)) {
            locations.setRow(table.idAt(row), row);
        }
    }
}
