package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.List;

/**
 * The way from one table to another, or to the same, that inserting or removing a bundle takes. A spawn comes from
 * {@link Table#NONE}, and a despawn goes there.
 */
final class Transition {
    final Table source;
    final Table target;

    /** Writes what is inserted. */
    final StoreChain arrivals;

    /** Moves what is kept. */
    final StoreChain departures;

    final ComponentType[] inserted;

    /** Whether any of those is no tag. */
    final boolean writesValues;

    /** Whether the entity stays in its row, and gains no value. */
    final boolean touchesNoValue;

    /** What {@link RouteFinder} knows it by, or 0. */
    int number;

    /** The latest window in which {@link RowPlanner} has made its tables ready. */
    long preparedFor;

    final boolean hasTicksOrSparse;

    final boolean needsMarks;
    private final SparseColumn[] sparseInserted;
    private final SparseColumn[] sparseRemoved;
    private final RowTicks[] ticksFrom;
    private final RowTicks[] ticksTo;

    Transition(Table source, Table target, List<ComponentType> inserted, List<ComponentType> removed) {
        this.source = source;
        this.target = target;
        hasTicksOrSparse = source.hasTicksOrSparse;
        arrivals = new StoreChain(inserted, target, Table.NONE);
        departures = source.chainTo(target);
        this.inserted = inserted.toArray(new ComponentType[0]);
        writesValues = inserted.stream().anyMatch(type -> !type.layout.isTag());
        touchesNoValue = source == target && !writesValues;
        sparseInserted = sparseAmong(inserted, target);
        sparseRemoved = sparseAmong(removed, target);
        needsMarks = sparseInserted.length + sparseRemoved.length > 0
                || inserted.stream().anyMatch(ComponentType::isTracked);
        List<ComponentType> kept =
                Arrays.stream(source.types).filter(type -> target.has(type.id)).toList();
        ticksFrom = source.ticks.of(kept);
        ticksTo = target.ticks.of(kept);
    }

    private static SparseColumn[] sparseAmong(List<ComponentType> types, Table table) {
        return types.stream()
                .filter(type -> type.sparse)
                .map(type -> table.sparse[type.id])
                .toArray(SparseColumn[]::new);
    }

    /** Makes room in the target, so that the change itself cannot run out of memory. */
    void reserve(int rows) {
        target.reserve(rows);
        allocateSparse();
    }

    /** Whether the target has room for the sparse components that the source has now. */
    boolean isSparseAllocated() {
        for (int id = 0; id < target.sparse.length; id++) {
            if (!source.sparse[id].isEmpty() && !target.sparse[id].isAllocated()) {
                return false;
            }
        }
        return true;
    }

    void allocateSparse() {
        for (SparseColumn column : sparseInserted) {
            column.allocate();
        }
        for (int id = 0; id < source.sparse.length; id++) {
            if (!source.sparse[id].isEmpty()) {
                target.sparse[id].allocate();
            }
        }
    }

    /** Copies what {@link #departures} does not. */
    void copyTicksAndSparse(int sourceRow, int targetRow) {
        for (int index = 0; index < ticksFrom.length; index++) {
            ticksFrom[index].copy(sourceRow, ticksTo[index], targetRow);
        }
        for (int id = 0; id < source.sparse.length; id++) {
            source.sparse[id].copy(sourceRow, target.sparse[id], targetRow);
        }
    }

    /** Marks the sparse types among those that {@link #arrivals} has written. */
    void addSparse(int row) {
        for (SparseColumn column : sparseInserted) {
            column.add(row);
        }
    }

    /** Stamps what is watched, and marks the sparse types, in a row whose values are yet to be written. */
    void markArrival(int row, long tick) {
        if (needsMarks) {
            for (ComponentType type : inserted) {
                Tracking.stamp(type, (type.sparse ? target : source).has(type, row), target, row, tick);
            }
            addSparse(row);
            removeSparse(row);
        }
    }

    /** The same for some rows of entities that stay where they are. */
    void markArrivals(int[] rows, int count, long tick) {
        allocateSparse();
        for (ComponentType type : inserted) {
            for (int index = 0; type.isTracked() && index < count; index++) {
                Tracking.stamp(type, source.has(type, rows[index]), target, rows[index], tick);
            }
        }
        for (SparseColumn column : sparseInserted) {
            for (int index = 0; index < count; index++) {
                column.add(rows[index]);
            }
        }
        for (SparseColumn column : sparseRemoved) {
            for (int index = 0; index < count; index++) {
                column.remove(rows[index]);
            }
        }
    }

    /** Says whether the row had any of the sparse types that are removed. */
    boolean removeSparse(int row) {
        boolean hadAny = false;
        for (SparseColumn column : sparseRemoved) {
            hadAny |= column.remove(row);
        }
        return hadAny;
    }
}
