package dev.heddle.behaviour;

import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

class BatchNumbersTest {
    /** Tables of 3,001, no, 1 and 777 rows. */
    private static void populate(World world) {
        spawnNumbered(world, 3_001);
        world.despawn(world.spawn(new Health(0), new Name("gone")));
        world.spawn(new Health(3_001), new Enemy());
        world.spawnBatch(777, index -> new Health(3_002 + index), Armour::new);
    }

    @EachThreadCount
    void parallelBatchesAreNumberedInRowOrderWithoutGaps(Apps apps) {
        apps.run(BatchNumbersTest::populate, system -> {
            Query all = system.query();
            Read<Health> health = all.read(Health.class);
            return () -> {
                int[] firsts = new int[all.batchCount()];
                int[] lengths = new int[firsts.length];
                all.parallelForEachBatch(batch -> {
                    firsts[batch.number()] =
                            health.get(all.get(batch.entity(batch.start()))).value();
                    lengths[batch.number()] += batch.end() - batch.start();
                });
                int next = 0;
                for (int number = 0; number < firsts.length; next += lengths[number++]) {
                    assertThat(firsts[number]).isEqualTo(next);
                    assertThat(lengths[number]).isPositive();
                }
                assertThat(next).isEqualTo(3_779);
                // Chunks of 32 rows, one of which the tables' ends cut into three.
                assertThat(firsts).hasSize(119 + 2);
            };
        });
    }

    @EachThreadCount
    void onOneThreadEachTableWithRowsIsABatch(Apps apps) {
        World world = apps.emptyWorld();
        populate(world);
        List<Integer> numbers = new ArrayList<>();
        world.query().with(Health.class).forEachBatch(batch -> numbers.add(batch.number()));
        assertThat(numbers).containsExactly(0, 1, 2);
        assertThat(world.query().with(Name.class).batchCount()).isZero();
    }

    @EachThreadCount
    void batchesThatAFilterHasCutShareANumber(Apps apps) {
        World world = apps.build(builder -> builder.addSparse(Enemy.class)).world();
        List<Entity> entities = spawnNumbered(world, 256);
        IntStream.of(4, 6, 255).forEach(index -> world.insert(entities.get(index), new Enemy()));
        Query enemies = world.query().with(Health.class, Enemy.class);
        int[] batches = new int[enemies.batchCount()];
        enemies.parallelForEachBatch(batch -> batches[batch.number()]++);
        int[] expected = new int[64];
        expected[1] = 2;
        expected[63] = 1;
        assertThat(batches).isEqualTo(expected);
    }
}
