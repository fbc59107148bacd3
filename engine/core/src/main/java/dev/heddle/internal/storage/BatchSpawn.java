package dev.heddle.internal.storage;

import dev.heddle.internal.column.Keys;
import dev.heddle.internal.column.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes a batch's components into the spare rows beyond a table's size, so that a failure leaves no entity behind. */
final class BatchSpawn {
    private BatchSpawn() {}

    /** Fills the rows, and returns the bundle that they were made of. */
    static Bundle fill(Bundle noTypes, int count, IntFunction<?>[] given) {
        List<IntFunction<?>> makers = new ArrayList<>(Arrays.asList(given));
        Object[] first = makers.stream().map(maker -> maker.apply(0)).toArray();
        Bundle asGiven = noTypes.plusComponents(first, 0, first.length);
        asGiven.requirements.forEach(requirement -> makers.add(index -> requirement.newValue()));
        Object[] whole = asGiven.withDefaults(first, 0, null);
        Bundle bundle = noTypes.plusComponents(whole, 0, whole.length);
        Table table = bundle.spawnTable();
        table.reserve(count);
        bundle.write(whole, 0, table, table.size());
        fillAfterFirst(table, bundle.types, makers.toArray(IntFunction<?>[]::new), count);
        return bundle;
    }

    private static void fillAfterFirst(Table table, ComponentType[] types, IntFunction<?>[] makers, int count) {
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
        } catch (Throwable fromMaker) {
            IntStream.rangeClosed(start, start + index).forEach(table::clear);
            throw fromMaker;
        }
    }

    private static IllegalArgumentException mixedTypes(ComponentType first, Object component, int index) {
        return new IllegalArgumentException("A function of spawnBatch made a " + first + " for 0 but a "
                + Keys.nameOf(Keys.of(component)) + " for " + index + ". Spawn one batch for each set of types.");
    }
}
