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

    Transition(Table source, Table target) {
        this.source = source;
        this.target = target;
        List<ComponentType> kept = Arrays.stream(source.types)
                .filter(type -> !type.layout.isTag() && target.has(type.id))
                .toList();
        from = kept.stream().map(type -> source.store(type.id)).toArray(Store[]::new);
        to = kept.stream().map(type -> target.store(type.id)).toArray(Store[]::new);
    }

    void copy(int sourceRow, int targetRow) {
        for (int index = 0; index < from.length; index++) {
            from[index].copy(sourceRow, to[index], targetRow);
        }
    }
}
