package dev.heddle.internal.storage;

import dev.heddle.internal.column.Store;
import java.util.Arrays;
import java.util.List;

/** The way from one table to another, with the stores whose values go along. */
final class Transition {
    final Table source;
    final Table target;
    private final Store[] from;
    private final Store[] to;
    private final RowTicks[] ticksFrom;
    private final RowTicks[] ticksTo;

    Transition(Table source, Table target) {
        this.source = source;
        this.target = target;
        List<ComponentType> kept =
                Arrays.stream(source.types).filter(type -> target.has(type.id)).toList();
        List<ComponentType> withData =
                kept.stream().filter(type -> !type.layout.isTag()).toList();
        from = withData.stream().map(type -> source.store(type.id)).toArray(Store[]::new);
        to = withData.stream().map(type -> target.store(type.id)).toArray(Store[]::new);
        ticksFrom = source.ticks.of(kept);
        ticksTo = target.ticks.of(kept);
    }

    void copy(int sourceRow, int targetRow) {
        for (int index = 0; index < from.length; index++) {
            from[index].copy(sourceRow, to[index], targetRow);
        }
        for (int index = 0; index < ticksFrom.length; index++) {
            ticksFrom[index].copy(sourceRow, ticksTo[index], targetRow);
        }
    }
}
