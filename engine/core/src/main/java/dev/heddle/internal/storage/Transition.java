package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.List;

/** The way from one table to another, or to the same, that inserting or removing a bundle takes. */
final class Transition {
    final Table source;
    final Table target;

    /** Writes what is inserted. */
    final StoreChain arrivals;

    private final StoreChain departures;
    private final RowTicks[] ticksFrom;
    private final RowTicks[] ticksTo;

    Transition(Table source, Table target, List<ComponentType> inserted) {
        this.source = source;
        this.target = target;
        arrivals = new StoreChain(inserted, target, Table.NONE);
        departures = source.chainTo(target);
        List<ComponentType> kept =
                Arrays.stream(source.types).filter(type -> target.has(type.id)).toList();
        ticksFrom = source.ticks.of(kept);
        ticksTo = target.ticks.of(kept);
    }

    /** Moves a row's values into another table's row. See {@link Table#takeOut} for the result. */
    long move(int sourceRow, int targetRow) {
        for (int index = 0; source.tracked && index < ticksFrom.length; index++) {
            ticksFrom[index].copy(sourceRow, ticksTo[index], targetRow);
        }
        return source.takeOut(sourceRow, departures, targetRow);
    }
}
