package dev.heddle.bench.jmh.loops;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Entities spread evenly over tables, and the check that each of them was updated once a frame. */
@State(Scope.Thread)
public abstract class FragmentedState extends FrameState {
    /** The peers' form of the shared component. */
    public static final class MutableData extends MutableComponent {
        float value;
    }

    private static final int FEW_TABLES = 26;

    @Param({"26", "1000"})
    public int tables;

    /** The number of entities whose data is exactly this. */
    abstract long countWith(float value);

    /** The number of entities in the benchmark with this many tables. */
    public static int entitiesIn(int tables) {
        return tables * (tables <= FEW_TABLES ? 20 : 100);
    }

    final int entities() {
        return entitiesIn(tables);
    }

    /** Each entity's markers, table after table. */
    final List<List<MutableComponent>> markersOfEntities() {
        return IntStream.range(0, tables)
                .mapToObj(Markers::of)
                .flatMap(markers -> Collections.nCopies(entities() / tables, markers).stream())
                .toList();
    }

    static Object[] components(Object data, List<MutableComponent> markers) {
        Object[] components = markers.toArray(new Object[markers.size() + 1]);
        components[markers.size()] = data;
        return components;
    }

    @Override
    void checkAfter(long frames) {
        long updated = countWith(sumOfOnes(frames));
        if (updated != entities()) {
            throw new AssertionError(
                    "Only " + updated + " of " + entities() + " entities were updated " + frames + " times");
        }
    }
}
