package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table's ticks, for just those of its component types that some query watches. */
public final class TableTicks {
    /** By component id; null where nobody watches. */
    private final @Nullable RowTicks[] added;

    private final @Nullable RowTicks[] changed;
    private final RowTicks[] all;

    TableTicks(ComponentType[] types, int idLimit) {
        added = new RowTicks[idLimit];
        changed = new RowTicks[idLimit];
        for (ComponentType type : types) {
            added[type.id] = type.additionsWatched ? new RowTicks() : null;
            changed[type.id] = type.changesWatched ? new RowTicks() : null;
        }
        all = Stream.concat(Arrays.stream(added), Arrays.stream(changed))
                .filter(Objects::nonNull)
                .toArray(RowTicks[]::new);
    }

    /** The ticks of a type that the table has, and whose additions are watched. */
    public RowTicks added(int componentId) {
        return added[componentId];
    }

    /** The ticks of a type that the table has, and whose changes are watched. */
    public RowTicks changed(int componentId) {
        return changed[componentId];
    }

    /** The ticks of those of the given types that are watched, in an order that depends on the types alone. */
    RowTicks[] of(List<ComponentType> types) {
        return types.stream()
                .flatMap(type -> Stream.of(added[type.id], changed[type.id]))
                .filter(Objects::nonNull)
                .toArray(RowTicks[]::new);
    }

    void resize(int capacity) {
        for (RowTicks ticks : all) {
            ticks.resize(capacity);
        }
    }

    void copy(int row, int targetRow) {
        for (RowTicks ticks : all) {
            ticks.copy(row, ticks, targetRow);
        }
    }
}
