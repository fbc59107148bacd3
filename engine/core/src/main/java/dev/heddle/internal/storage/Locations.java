package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Hashing;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where each live entity is. A slot's generation, table and row lie together in one array, so a lookup costs one cache
 * miss.
 *
 * <p>Entities beyond the array's end are <em>stragglers</em>, kept in a map. That way a few survivors with high ids do
 * not hold on to the memory of all below them after a trim.
 */
public final class Locations {
    private static final int STRIDE = 3;
    private static final int TABLE = 1;
    private static final int ROW = 2;

    /** A straggler takes about as much memory as this many slots. */
    private static final int SLOTS_PER_STRAGGLER = 4;

    /** Tables are stored plus one, as in a {@link RowAddress}, so that a slot of zeros is nowhere. */
    private int[] slots = {};

    private int capacity;
    private Long2LongHashMap stragglers = new Long2LongHashMap(RowAddress.NOWHERE);

    /** Finds the entities of some tables. Its size follows their number, whatever their slots. */
    static Locations of(List<Table> tables, int entities, int usedSlots) {
        Locations locations = new Locations();
        locations.capacity = (int) Math.min(usedSlots, (long) SLOTS_PER_STRAGGLER * entities);
        locations.slots = new int[locations.capacity * STRIDE];
        for (Table table : tables) {
            for (int row = 0; row < table.size(); row++) {
                long id = table.idAt(row);
                if (locations.isInArray(id)) {
                    locations.slots[(int) id * STRIDE] = generationOf(id);
                }
                locations.move(id, table.index, row);
            }
        }
        return locations;
    }

    /** A copy, or null if the array is so empty that finding the entities again is cheaper. */
    @Nullable
    Locations copyIfDense(int entities) {
        return capacity <= (long) SLOTS_PER_STRAGGLER * entities ? copy() : null;
    }

    Locations copy() {
        Locations copy = new Locations();
        copy.slots = slots.clone();
        copy.capacity = capacity;
        copy.stragglers = new Long2LongHashMap(stragglers);
        return copy;
    }

    /** Takes over the contents of another. */
    void adopt(Locations other) {
        slots = other.slots;
        capacity = other.capacity;
        stragglers = other.stragglers;
    }

    /** See {@link RowAddress}. */
    public long addressOf(long id) {
        if (!isInArray(id)) {
            return stragglers.get(id);
        }
        int at = (int) id * STRIDE;
        long address = RowAddress.of(slots[at + TABLE] - 1, slots[at + ROW]);
        return slots[at] == generationOf(id) ? address : RowAddress.NOWHERE;
    }

    void add(long id, int table, int row) {
        if (isInArray(id) || growFor((int) id)) {
            slots[(int) id * STRIDE] = generationOf(id);
        }
        move(id, table, row);
    }

    /** Like {@link #remove}, many threads may call it at once for different slots, while none looks anything up. */
    void place(long id, int table, int row) {
        if (isInArray(id)) {
            slots[(int) id * STRIDE] = generationOf(id);
        }
        move(id, table, row);
    }

    /** Whether an id that is not alive is known never to be alive again. */
    boolean hasEnded(long id) {
        return isInArray(id) && Integer.compareUnsigned(generationOf(id), slots[(int) id * STRIDE]) <= 0;
    }

    /** Adds entities in adjacent rows: all of them, or none if memory runs out. */
    void addAll(long[] ids, int table, int firstRow) {
        // New slots come last and in order, so this usually makes room for all.
        int lastSlot = (int) ids[ids.length - 1];
        if (lastSlot >= capacity && lastSlot - capacity < ids.length) {
            resize(Capacity.ofTable(lastSlot + 1));
        }
        try {
            for (int index = 0; index < ids.length; index++) {
                add(ids[index], table, firstRow + index);
            }
        } catch (OutOfMemoryError full) {
            for (long id : ids) {
                remove(id);
            }
            throw full;
        }
    }

    void move(long id, int table, int row) {
        if (isInArray(id)) {
            slots[(int) id * STRIDE + ROW] = row;
            slots[(int) id * STRIDE + TABLE] = table + 1;
        } else {
            moveStraggler(id, RowAddress.of(table, row));
        }
    }

    void remove(long id) {
        if (isInArray(id)) {
            move(id, -1, 0);
        } else {
            moveStraggler(id, RowAddress.NOWHERE);
        }
    }

    private synchronized void moveStraggler(long id, long address) {
        if (address == RowAddress.NOWHERE) {
            stragglers.remove(id);
        } else {
            stragglers.put(id, address);
        }
    }

    boolean isInArray(long id) {
        return (id & 0xFFFF_FFFFL) < capacity;
    }

    /** Makes room for a slot, unless it is so far out that the array would be mostly empty. */
    private boolean growFor(int slot) {
        if (slot > 2L * capacity + (long) SLOTS_PER_STRAGGLER * (stragglers.size() + 1)) {
            return false;
        }
        resize(Capacity.ofTable(slot + 1));
        return true;
    }

    /** Keeps as much of the array as is occupied densely enough to pay. */
    void trim() {
        int worthKeeping = 0;
        long saved = 0;
        long mostSaved = 0;
        for (int slot = 0; slot < capacity; slot++) {
            saved += isAlive(slot) ? SLOTS_PER_STRAGGLER - 1 : -1;
            if (saved > mostSaved) {
                mostSaved = saved;
                worthKeeping = slot + 1;
            }
        }
        resize(worthKeeping);
    }

    /** It allocates before it changes anything, in case memory runs out. */
    private void resize(int newCapacity) {
        Locations resized = new Locations();
        resized.slots = Arrays.copyOf(slots, newCapacity * STRIDE);
        resized.capacity = newCapacity;
        // Filling a growing map in another's order takes quadratic time.
        resized.stragglers =
                new Long2LongHashMap(2 * stragglers.size(), Hashing.DEFAULT_LOAD_FACTOR, RowAddress.NOWHERE);
        for (int slot = newCapacity; slot < capacity; slot++) {
            if (isAlive(slot)) {
                long id = (long) slots[slot * STRIDE] << Integer.SIZE | slot;
                resized.stragglers.put(id, addressOf(id));
            }
        }
        stragglers.forEachLong((id, address) -> {
            if (resized.isInArray(id)) {
                resized.add(id, RowAddress.table(address), RowAddress.row(address));
            } else {
                resized.stragglers.put(id, address);
            }
        });
        resized.stragglers.compact();
        adopt(resized);
    }

    private boolean isAlive(int slot) {
        return slots[slot * STRIDE + TABLE] != 0;
    }

    private static int generationOf(long id) {
        return (int) (id >>> Integer.SIZE);
    }
}
