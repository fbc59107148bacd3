package dev.heddle.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.column.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All entities with one exact set of component types, in dense rows. Removing a row moves the last into its place. */
public final class Table {
    /** Stands in where a cursor has no table. It belongs to no world, and stays empty. */
    public static final Table NONE = new Table(-1, new BitSet(), new ComponentTypes());

    /** The place in the order of creation, which a trim closes up. */
    int index;

    /** By component id, up to the highest that this table has; null for the types that it lacks. */
    public final @Nullable Store[] stores;

    public final TableTicks ticks;
    public final ComponentType[] types;
    final ComponentType[] observedTypes;
    final BitSet signature;

    /** The stores that hold data, which leaves out tags. */
    private final Store[] data;

    private final Store[] withReferences;

    private long[] ids = {};
    private int size;

    Table(int index, BitSet signature, ComponentTypes registry) {
        this.index = index;
        this.signature = signature;
        types = signature.stream().mapToObj(registry::byId).toArray(ComponentType[]::new);
        stores = new Store[signature.length()];
        ticks = new TableTicks(types, stores.length);
        observedTypes =
                Arrays.stream(types).filter(type -> type.lifecycle != null).toArray(ComponentType[]::new);
        List<Store> withData = new ArrayList<>();
        for (ComponentType type : types) {
            Store store = type.storeForNewTable();
            stores[type.id] = store;
            if (!type.layout.isTag()) {
                withData.add(store);
            }
        }
        data = withData.toArray(Store[]::new);
        withReferences = withData.stream().filter(Store::holdsReferences).toArray(Store[]::new);
    }

    public int index() {
        return index;
    }

    public int size() {
        return size;
    }

    public long idAt(int row) {
        return ids[row];
    }

    public boolean has(int componentId) {
        return componentId < stores.length && stores[componentId] != null;
    }

    /** The store of a type that this table has. */
    public Store store(int componentId) {
        return requireNonNull(stores[componentId]);
    }

    /** Makes room for more rows, which may be filled before they are added. */
    void reserve(int more) {
        if (size + more > ids.length) {
            resize(Capacity.ofTable(size + more));
        }
    }

    void trim() {
        int capacity = size == 0 ? 0 : Capacity.ofTable(size);
        if (capacity < ids.length) {
            // First, so that the table never counts on more room than a store has, should memory run out.
            ids = Arrays.copyOf(ids, capacity);
            resize(capacity);
        }
    }

    private void resize(int capacity) {
        for (Store store : data) {
            store.resize(size, capacity);
        }
        ticks.resize(capacity);
        ids = Arrays.copyOf(ids, capacity);
    }

    /** Adds a row for which there is room. */
    int add(long id) {
        ids[size] = id;
        return size++;
    }

    /** Adds rows for which there is room. */
    void addAll(long[] newIds) {
        System.arraycopy(newIds, 0, ids, size, newIds.length);
        size += newIds.length;
    }

    /** Removes a row, and says whether another took its place. */
    boolean remove(int row) {
        int last = --size;
        if (row != last) {
            ids[row] = ids[last];
            ticks.copy(last, row);
            for (Store store : data) {
                store.copy(last, store, row);
            }
        }
        clear(last);
        return row != last;
    }

    void clear(int row) {
        for (Store store : withReferences) {
            store.clear(row);
        }
    }
}
