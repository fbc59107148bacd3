package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.List;

/** The way from one table to another, or to the same, that inserting or removing a bundle takes. */
final class Transition {
    final Table source;
    final Table target;

    /** Writes what is inserted. */
    final StoreChain arrivals;

    /** Moves what is kept. */
    final StoreChain departures;

    private final SparseColumn[] sparseInserted;
    private final RowTicks[] ticksFrom;
    private final RowTicks[] ticksTo;

    Transition(Table source, Table target, List<ComponentType> inserted) {
        this.source = source;
        this.target = target;
        arrivals = new StoreChain(inserted, target, Table.NONE);
        departures = source.chainTo(target);
        sparseInserted = inserted.stream()
                .filter(type -> type.sparse)
                .map(type -> target.sparse[type.id])
                .toArray(SparseColumn[]::new);
        List<ComponentType> kept =
                Arrays.stream(source.types).filter(type -> target.has(type.id)).toList();
        ticksFrom = source.ticks.of(kept);
        ticksTo = target.ticks.of(kept);
    }

    /** Makes room in the target, so that the change itself cannot run out of memory. */
    void reserve(int rows) {
        target.reserve(rows);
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
}
