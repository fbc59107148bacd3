package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes a batch's components into the spare rows beyond a table's size, so that a failure leaves no entity behind. */
final class BatchSpawn {
    /** Short enough that the loop is called often, and so is compiled whole rather than on the stack. */
    private static final int ROWS_PER_CALL = 1024;

    private BatchSpawn() {}

    /** Fills the rows, and returns the bundle that they were made of. */
    static Bundle fill(Bundle noTypes, int count, IntFunction<?>[] given) {
        List<IntFunction<?>> makers = new ArrayList<>(Arrays.asList(given));
        Object[] first = makers.stream().map(maker -> maker.apply(0)).toArray();
        Bundle asGiven = noTypes.plusComponents(first, 0, first.length);
        asGiven.requirements.forEach(requirement -> makers.add(index -> requirement.newValue()));
        Object[] whole = asGiven.withDefaults(first, 0, null, 0);
        Bundle bundle = noTypes.plusComponents(whole, 0, whole.length);
        Table table = bundle.spawning().target;
        bundle.spawning().reserve(count);
        bundle.spawning().arrivals.first.write(whole, 0, table.size());
        fillAfterFirst(table, bundle.types, makers, count);
        return bundle;
    }

    private static void fillAfterFirst(Table table, ComponentType[] types, List<IntFunction<?>> makers, int count) {
        ColumnFiller first = null;
        for (int position = types.length - 1; position >= 0; position--) {
            ComponentType type = types[position];
            first = ColumnFiller.of(
                    new ColumnFiller.Source(makers.get(position), type, table.store(type.id), position, types.length),
                    first);
        }
        try {
            for (int from = 1; first != null && from < count; from += ROWS_PER_CALL) {
                first.fillAll(table.size(), from, Math.min(count, from + ROWS_PER_CALL));
            }
        } catch (Throwable fromMaker) {
            IntStream.range(table.size(), table.size() + count).forEach(table::clear);
            throw fromMaker;
        }
    }
}
