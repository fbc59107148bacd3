package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.internal.Sorter;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The system that indexes one space, in parallel. */
final class Indexing<P> implements Runnable {
    /** All spaces that are indexed before one stage share a stage. */
    private record StageBefore(Stage next) implements Plugin {
        Stage stage() {
            return Stage.named("INDEX_BEFORE_" + next.name());
        }

        @Override
        public void addTo(App.Builder app) {
            app.addStageBefore(next, stage());
        }
    }

    /** Gives a space its index in time for the first reader, and again after each restore. */
    private record Opening(Layout<?> layout) implements Plugin {
        private static final Stage STAGE = Stage.named("OPEN_SPACES");
        private static final Plugin FIRST_STAGE = app -> app.addStageBefore(Stage.STARTUP, STAGE);

        @Override
        public void addTo(App.Builder app) {
            Consumer<World> opening = world -> world.resource(Indexes.class).open(layout, world);
            app.addPlugin(Indexes.PLUGIN)
                    .addPlugin(FIRST_STAGE)
                    .afterRestore(opening)
                    .addSystem(STAGE, "heddle.space.open " + layout.shape().name, system -> {
                        World world = system.world();
                        return () -> opening.accept(world);
                    });
        }
    }

    private final Layout<P> layout;
    private final WriteResource<Indexes> indexes;
    private final Query members;
    private final Read<P> positions;
    private final List<Read<?>> carried;
    private final Sorter.Loop loop;
    private final Consumer<Batch> counting = this::count;
    private final Consumer<Batch> loading = this::load;
    private final Consumer<Batch> copying = this::copy;

    /** By the number of a batch: its first place among the unsorted points, and where its next entity goes. */
    private int[] firstPlaces = {};

    private int[] nextPlaces = {};
    private @Nullable SharedIndex shared;

    private Indexing(Layout<P> layout, SystemSetup system) {
        this.layout = layout;
        indexes = system.writeResource(Indexes.class);
        members = system.query();
        positions = layout.select(members);
        carried = layout.carried().stream().<Read<?>>map(members::read).toList();
        loop = system.parallelFor()::run;
    }

    static Plugin before(Stage stage, Layout<?> layout) {
        layout.carried().forEach(type -> requireImmutable(type, type, new HashSet<>()));
        StageBefore place = new StageBefore(requireNonNull(stage, "The stage is null."));
        return app -> app.addPlugin(new Opening(layout))
                .addPlugin(place)
                .addSystem(
                        place.stage(),
                        "heddle.space.index " + layout.shape().name + " before " + stage,
                        system -> new Indexing<>(layout, system));
    }

    /** The index would share a mutable value with its entity, so that searches could race with whoever changes it. */
    private static void requireImmutable(Class<?> carried, Class<?> part, Set<Class<?>> seen) {
        if (part.isPrimitive() || part.isEnum() || part == String.class || part == Entity.class || !seen.add(part)) {
            return;
        }
        if (!part.isRecord()) {
            throw new IllegalArgumentException(
                    "Simultaneous searches cannot carry " + carried.getSimpleName() + ", since a " + part.getTypeName()
                            + " could change while they read it. Carry records of primitives, enums, strings, entities and other such records.");
        }
        for (RecordComponent field : part.getRecordComponents()) {
            requireImmutable(carried, field.getType(), seen);
        }
    }

    @Override
    public void run() {
        shared = requireNonNull(indexes.get().find(layout.shape().name));
        int batches = members.batchCount();
        if (nextPlaces.length < batches) {
            firstPlaces = new int[2 * batches];
            nextPlaces = new int[2 * batches];
        }
        Arrays.fill(nextPlaces, 0);
        members.parallelForEachBatch(counting);
        int count = 0;
        for (int batch = 0; batch < batches; batch++) {
            firstPlaces[batch] = count;
            count += nextPlaces[batch];
        }
        shared.index.sorter.input.reserve(count);
        try {
            overBatches(loading);
        } catch (RuntimeException | Error failed) {
            // The input is half overwritten, and searches around an entity read it.
            shared.rebuild(0, loop);
            throw failed;
        }
        shared.rebuild(count, loop);
        if (!carried.isEmpty()) {
            overBatches(copying);
        }
    }

    private void overBatches(Consumer<Batch> step) {
        System.arraycopy(firstPlaces, 0, nextPlaces, 0, firstPlaces.length);
        members.parallelForEachBatch(step);
    }

    private void count(Batch batch) {
        nextPlaces[batch.number()] += batch.end() - batch.start();
    }

    private void load(Batch batch) {
        layout.coordinates()
                .load(
                        layout.shape(),
                        positions,
                        batch,
                        requireNonNull(shared).index.sorter.input,
                        nextPlaces[batch.number()]);
        count(batch);
    }

    private void copy(Batch batch) {
        for (int type = 0; type < carried.size(); type++) {
            copy(batch, carried.get(type), requireNonNull(shared), type);
        }
        count(batch);
    }

    private <T> void copy(Batch batch, Read<T> from, SharedIndex into, int type) {
        from.copy(batch, into.carried(type), into.index.sorter.places, nextPlaces[batch.number()]);
    }
}
