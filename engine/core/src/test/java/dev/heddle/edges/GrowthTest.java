package dev.heddle.edges;

import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.States;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Health;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that once grew faster than its input. These count allocated bytes, which no busy machine can change. */
class GrowthTest {
    private static final List<IntFunction<Object>> TYPES =
            Stream.generate(Isolating::newTwinType).limit(14).toList();

    private static long bytesOf(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static void assertLinear(int size, IntFunction<Runnable> work) {
        work.apply(size).run();
        long small = bytesOf(work.apply(size));
        assertThat(bytesOf(work.apply(10 * size)))
                .as("the bytes of ten times the work")
                .isLessThan(20 * small);
    }

    private static World newWorld() {
        return App.builder().threads(1).build().world();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void takingTheFirstRowsOfAWorldQueryCostsTheSameAtAnySize(int rowsTaken) {
        assertLinear(2_000, size -> {
            World world = newWorld();
            spawnNumbered(world, size);
            Query query = world.query().with(Health.class);
            return () -> {
                while (world.entityCount() > 0) {
                    Iterator<Row> rows = query.iterator();
                    for (int taken = 0; taken < rowsTaken && rows.hasNext(); taken++) {
                        world.despawn(rows.next().entity());
                    }
                }
            };
        });
    }

    @Test
    void aLookupCostsTheSameHoweverManyTablesHaveJustBeenCreated() {
        assertLinear(1_000, size -> {
            World world = newWorld();
            Query query = world.query();
            return () -> {
                for (int table = 0; table < size; table++) {
                    int subset = table;
                    Entity entity = world.spawn(IntStream.range(0, TYPES.size())
                            .filter(type -> (subset >> type & 1) == 1)
                            .mapToObj(type -> TYPES.get(type).apply(0))
                            .toArray());
                    assertThat(query.get(entity) != null).isTrue();
                }
            };
        });
    }

    @Test
    void linkingABranchCostsTheSameAtAnyDepth() {
        assertLinear(1_000, size -> {
            World world = App.builder()
                    .threads(1)
                    .addPlugin(Hierarchy.plugin())
                    .build()
                    .world();
            return () -> {
                Entity last = world.spawn();
                for (int depth = 0; depth < size; depth++) {
                    Entity link = world.spawn();
                    world.spawn(new Parent(link));
                    world.insert(link, new Parent(last));
                    last = link;
                }
            };
        });
    }

    @Test
    void aTypeOfStateCostsNothingForEachPairOfItsConstants() {
        Runnable build = () -> App.builder()
                .threads(1)
                .addPlugin(States.startingIn(Character.UnicodeScript.LATIN))
                .build();
        int constants = Character.UnicodeScript.values().length;
        build.run();

        // A stage's name alone would take more than this for each pair.
        assertThat(bytesOf(build)).isLessThan(30L * constants * constants);
    }

    /** Spawns one table's entities, with their components in ever other orders. */
    static final class Shuffling {
        public static void main(String[] args) {
            World world = newWorld();
            List<Object> components =
                    new ArrayList<>(TYPES.stream().map(type -> type.apply(7)).toList());
            Random random = new Random(1);
            for (int spawn = 0; spawn < 20_000; spawn++) {
                Collections.shuffle(components, random);
                Entity entity = world.spawn(components.toArray());
                if (!components.stream().allMatch(value -> value.equals(world.get(entity, value.getClass())))) {
                    throw new AssertionError("A component was lost.");
                }
                world.despawn(entity);
            }
            System.out.println("done");
        }
    }

    @Test
    void componentsInEverOtherOrdersTakeBoundedMemory() throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx32m"), Shuffling.class)) {
            assertThat(child.finish()).containsExactly("done");
        }
    }
}
