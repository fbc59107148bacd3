package dev.heddle.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.heddle.Disabled;
import dev.heddle.internal.column.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All entities with one exact set of component types, in dense rows. Removing a row moves the last into its place.
 *
 * <p>Sparse types do not count towards that set. Every table has all of them, and any row may lack them.
 */
public final class Table {
    /** Stands in where a cursor has no table. It belongs to no world, and stays empty. */
    public static final Table NONE = new Table(-1, new BitSet(), new ComponentTypes());

    /** The place in the order of creation, which a trim closes up. */
    int index;

    /** By component id, up to the highest that this table has; null for the types that it lacks. */
    public final @Nullable Store[] stores;

    public final TableTicks ticks;
    public final ComponentType[] types;
    /** By component id, since the sparse types have the lowest. */
    public final SparseColumn[] sparse;

    /** Whether its entities are {@link Disabled}. */
    public final boolean disabled;

    /** Whether any of its types is observed, indexed or a relation. */
    final boolean observed;
    /** Whether any is that, or watched. */
    final boolean tracked;

    final boolean hasTicksOrSparse;

    /** Those types, in the order in which a despawn reports them. */
    final ComponentType[] trackedTypes;

    /** The ids of its types, but for the sparse ones. It must not be changed. */
    public final BitSet signature;

    /** The stores that hold data, which leaves out tags and sparse types. */
    private final Store[] data;

    /** Null until the first despawn. */
    @Nullable
    Transition despawning;

    private @Nullable StoreChain withinItself;

    /** Null unless an iterator may still want the rows as they were. */
    private @Nullable RowHistory history;

    long[] ids = {};
    int size;

    /** Its size before {@link RowPlanner} touched it, or -1 while that has not. */
    int rowsBeforePlan = -1;

    /** How many rows the plan uses from {@link #firstSpareRow} on. */
    int spareRows;

    public Table(int index, BitSet signature, ComponentTypes registry) {
        this.index = index;
        this.signature = signature;
        sparse = new SparseColumn[registry.sparseCount()];
        types = IntStream.concat(IntStream.range(0, sparse.length), signature.stream())
                .mapToObj(registry::byId)
                .toArray(ComponentType[]::new);
        stores = new Store[Math.max(sparse.length, signature.length())];
        ticks = new TableTicks(types, stores.length);
        trackedTypes = Arrays.stream(types)
                .filter(ComponentType::isTracked)
                .sorted(Comparator.comparingInt(type -> type.despawnOrder))
                .toArray(ComponentType[]::new);
        disabled = Arrays.stream(types).anyMatch(type -> type.key == Disabled.class);
        tracked = trackedTypes.length > 0;
        hasTicksOrSparse = tracked || sparse.length > 0;
        observed = Arrays.stream(trackedTypes).anyMatch(ComponentType::isObserved);
        List<Store> withData = new ArrayList<>();
        for (ComponentType type : types) {
            Store store = type.storeForNewTable();
            stores[type.id] = store;
            if (type.sparse) {
                sparse[type.id] = new SparseColumn(type, store);
            } else if (!type.layout.isTag()) {
                withData.add(store);
            }
        }
        data = withData.toArray(Store[]::new);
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

    /** Whether it has a store for a type, as it does for each sparse one. */
    public boolean has(int componentId) {
        return find(componentId) != null;
    }

    public boolean has(ComponentType type, int row) {
        return type.sparse ? sparse[type.id].has(row) : has(type.id);
    }

    /** The first row after {@code from} that has other sparse types than it has, or {@code to}. */
    public int endOfLikeRows(int from, int to) {
        for (int row = from + 1; sparse.length > 0 && row < to; row++) {
            for (SparseColumn column : sparse) {
                if (column.has(row) != column.has(from)) {
                    return row;
                }
            }
        }
        return to;
    }

    public @Nullable Store find(int componentId) {
        return componentId < stores.length ? stores[componentId] : null;
    }

    /** The store of a type that this table has. */
    public Store store(int componentId) {
        return requireNonNull(stores[componentId]);
    }

    /** Makes room for more rows, which may be filled before they are added. */
    public void reserve(int more) {
        if (size + more > ids.length) {
            resize(size, Capacity.ofTable(size + more));
        }
    }

    /** Whether a plan may add one more row and one more spare row. */
    boolean hasRoomForPlan() {
        return firstSpareRow() + spareRows + 2 <= ids.length;
    }

    /** Unlike {@link #reserve}, it keeps the rows beyond the size that still hold values. */
    void makeRoomForPlan() {
        if (!hasRoomForPlan()) {
            resize(firstSpareRow(), Capacity.ofTable(firstSpareRow() + spareRows + 2));
        }
    }

    /** The first row that was not in use before the plan, and is not after it. */
    int firstSpareRow() {
        return Math.max(rowsBeforePlan, size);
    }

    boolean hasHistory() {
        return history != null;
    }

    /** Starts to note which entities leave which rows. Several threads that only read the world may ask at once. */
    synchronized RowHistory history() {
        if (history == null) {
            history = new RowHistory(this);
        }
        return history;
    }

    private void noteLeaving(RowHistory notes, int row) {
        notes.add(row, ids[row]);
        notes.add(size - 1, ids[size - 1]);
        if (notes.isLongerThanACopy()) {
            endHistory();
        }
    }

    void endHistory() {
        if (history != null) {
            history.end();
            history = null;
        }
    }

    void trim() {
        endHistory();
        Arrays.stream(sparse).forEach(SparseColumn::trim);
        int capacity = size == 0 ? 0 : Capacity.ofTable(size);
        if (capacity < ids.length) {
            // First, so that the table never counts on more room than a store has, should memory run out.
            ids = Arrays.copyOf(ids, capacity);
            resize(size, capacity);
        }
    }

    private void resize(int used, int capacity) {
        for (Store store : data) {
            store.resize(used, capacity);
        }
        for (SparseColumn column : sparse) {
            column.resize(used, capacity);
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

    /** The way out to nowhere. */
    Transition despawning() {
        if (despawning == null) {
            despawning = new Transition(this, NONE, List.of(), List.of());
        }
        return despawning;
    }

    /** The chain that copies one of its rows to another. The driver must be the first to ask. */
    StoreChain withinItself() {
        if (withinItself == null) {
            withinItself = chainTo(this);
        }
        return withinItself;
    }

    /** A chain of the stores with data, by which rows leave for another table. */
    StoreChain chainTo(Table target) {
        return new StoreChain(
                Arrays.stream(types)
                        .filter(type -> !type.sparse && !type.layout.isTag())
                        .toList(),
                this,
                target);
    }

    /**
     * Removes a row from all but the stores of a {@linkplain #chainTo chain}. It returns the entity that has taken its
     * place, or {@link IdAllocator#NONE} if it was the last.
     */
    long takeOut(int row) {
        if (history != null) {
            noteLeaving(history, row);
        }
        int last = --size;
        takeOutTicksAndSparse(row, last);
        if (row == last) {
            return IdAllocator.NONE;
        }
        ids[row] = ids[last];
        return ids[last];
    }

    void takeOutTicksAndSparse(int row, int last) {
        for (SparseColumn column : sparse) {
            column.takeOut(row, last);
        }
        if (tracked && row != last) {
            ticks.copy(last, row);
        }
    }

    /** Does what a {@linkplain #chainTo chain} would, for two tables that have none. */
    void copyRow(int row, Table target, int targetRow) {
        for (ComponentType type : types) {
            if (!type.sparse && !type.layout.isTag() && target.has(type.id)) {
                store(type.id).copy(row, target.store(type.id), targetRow);
            }
        }
    }

    void clearRows(int from, int to) {
        for (Store store : data) {
            store.clearRows(from, to);
        }
    }

    void clear(int row) {
        for (Store store : data) {
            store.clear(row);
        }
        for (SparseColumn column : sparse) {
            column.clearUnused(row);
        }
    }

    public long[] copyOfIds() {
        return Arrays.copyOf(ids, size);
    }

    /** Gives a new table its rows, at the start of an array as long as its stores are about to be. */
    public void adopt(long[] newIds, int rows) {
        ids = newIds;
        size = rows;
        ticks.resize(newIds.length);
        Arrays.stream(sparse).forEach(column -> column.resize(0, newIds.length));
    }

    /**
     * Fills rows of a new table with copies of rows of another that has the same types. Its size grows by their number,
     * so it is whole once every row below that has been filled.
     */
    public void fill(int[] rows, Table source, int[] sourceRows) {
        Transition way = new Transition(source, this, List.of(), List.of());
        way.reserve(0);
        for (int index = 0; index < rows.length; index++) {
            ids[rows[index]] = source.ids[sourceRows[index]];
            way.copyTicksAndSparse(sourceRows[index], rows[index]);
        }
        for (int store = 0; store < data.length; store++) {
            for (int index = 0; index < rows.length; index++) {
                source.data[store].copy(sourceRows[index], data[store], rows[index]);
            }
        }
        size += rows.length;
    }
}
