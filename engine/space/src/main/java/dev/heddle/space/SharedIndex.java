package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.World;
import dev.heddle.space.internal.FixedPoints;
import dev.heddle.space.internal.Points;
import dev.heddle.space.internal.Shape;
import dev.heddle.space.internal.SortedIndex;
import dev.heddle.space.internal.Sorter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One space's members as they were when it was last indexed, with copies of what they carry in the same places. */
final class SharedIndex {
    final Layout<?> layout;
    final SortedIndex index;
    final ComponentArray<?>[] carried;
    private int capacity;

    SharedIndex(Layout<?> layout, World world) {
        this.layout = layout;
        index = new FixedPoints(layout.shape());
        carried = layout.carried().stream()
                .map(type -> world.query().read(type).newArray())
                .toArray(ComponentArray<?>[]::new);
    }

    /** Sorts the first points of the sorter's input, and makes room for what they carry. */
    void rebuild(int count, Sorter.Loop loop) {
        index.rebuild(count, loop);
        if (count > capacity) {
            capacity = index.points.ids.length;
            for (ComponentArray<?> array : carried) {
                array.resize(0, capacity);
            }
        }
    }

    @SuppressWarnings("unchecked") // The caller has matched the type to its place.
    <T> ComponentArray<T> carried(int type) {
        return (ComponentArray<T>) carried[type];
    }

    Indexes.Members save() {
        int[] places = Arrays.copyOf(index.sorter.places, index.size());
        Points points = index.points;
        return new Indexes.Members(
                layout.shape().name,
                IntStream.of(places).mapToLong(place -> points.ids[place]).toArray(),
                IntStream.of(places).mapToDouble(place -> points.x[place]).toArray(),
                IntStream.of(places).mapToDouble(place -> points.y[place]).toArray(),
                layout.shape().axes == 3
                        ? IntStream.of(places).mapToDouble(points::z).toArray()
                        : new double[0],
                Stream.of(carried)
                        .map(array -> IntStream.of(places)
                                .<Object>mapToObj(array::get)
                                .toList())
                        .toList());
    }

    /** It stays empty until its next update if the space has changed since, so that the saved members do not fit it. */
    void load(Indexes.Members saved) {
        int count = saved.ids().length;
        List<List<Object>> values = layout.carried().stream()
                .flatMap(type -> saved.carried().stream()
                        .filter(list -> list.size() == count && list.stream().allMatch(type::isInstance))
                        .limit(1))
                .toList();
        Shape shape = layout.shape();
        if (values.size() < carried.length || saved.z().length != (shape.axes == 3 ? count : 0)) {
            return;
        }
        index.sorter.input.reserve(count);
        try {
            for (int place = 0; place < count; place++) {
                long id = saved.ids()[place];
                index.sorter.input.set(
                        place,
                        id,
                        shape.admit(0, saved.x()[place], id),
                        shape.admit(1, saved.y()[place], id),
                        shape.axes == 3 ? shape.admit(2, saved.z()[place], id) : 0);
            }
            rebuild(count, Sorter.Loop.SERIAL);
        } catch (IllegalStateException outside) {
            // The next update names the entity, if it is still there.
            return;
        }
        for (int type = 0; type < carried.length; type++) {
            for (int place = 0; place < count; place++) {
                carried(type).set(index.sorter.places[place], values.get(type).get(place));
            }
        }
    }
}
