package dev.heddle.internal.storage;

import dev.heddle.internal.column.Keys;
import dev.heddle.internal.column.Store;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Writes a batch spawn's components into the rows beyond a table's size. */
final class SpareRows {
    private SpareRows() {}

    /** Fills all but the first row, from which the types were learnt. If that fails, it clears them all. */
    static void fill(Table table, ComponentType[] types, IntFunction<?>[] makers, int count) {
        Store[] stores = Arrays.stream(types).map(type -> table.store(type.id)).toArray(Store[]::new);
        int start = table.size();
        int index = 1;
        try {
            for (; index < count; index++) {
                for (int column = 0; column < stores.length; column++) {
                    Object component = makers[column].apply(index);
                    if (component == null) {
                        throw Keys.nullComponent(column, stores.length);
                    }
                    if (Keys.of(component) != types[column].key) {
                        throw mixedTypes(types[column], component, index);
                    }
                    stores[column].set(start + index, component);
                }
            }
        } finally {
            for (int written = index < count ? index : -1; written >= 0; written--) {
                table.clear(start + written);
            }
        }
    }

    private static IllegalArgumentException mixedTypes(ComponentType first, Object component, int index) {
        return new IllegalArgumentException("A function of spawnBatch made a " + first + " for 0 but a "
                + Keys.nameOf(Keys.of(component)) + " for " + index + ". Spawn one batch for each set of types.");
    }
}
