package dev.heddle.behaviour;

import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.World;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What the model test of commands in bulk does not reach. */
class ManyCommandsTest {
    @EachThreadCount
    void reservedIdsAreSpawnedAndCanBeChangedInTheSameStage(Apps apps) {
        List<Entity> reserved = new ArrayList<>();
        World world = apps.run(system -> {
            Spawner spawner = system.spawner();
            Commands commands = system.commands();
            return () -> {
                IntStream.range(0, 1_000).forEach(number -> reserved.add(spawner.spawn(new Health(number))));
                IntStream.range(0, 1_000).forEach(number -> commands.insert(reserved.get(number), new Armour(number)));
            };
        });
        assertThat(entitiesWith(world, Health.class, Armour.class)).isEqualTo(reserved);
        assertThat(valuesOf(world, Armour.class))
                .isEqualTo(IntStream.range(0, 1_000).mapToObj(Armour::new).toList());
        assertThat(world.skippedCommands()).isZero();
    }

    @EachThreadCount
    void moreCommandsThanAreAppliedAtOnceKeepTheirOrder(Apps apps) {
        World world = apps.run(filled -> spawnNumbered(filled, 100_000), system -> {
            Query all = system.query().with(Health.class);
            return () -> all.parallelForEach(row -> row.commands().insert(row.entity(), new Enemy()));
        });
        assertThat(valuesOf(world, Health.class))
                .isEqualTo(IntStream.range(0, 100_000).mapToObj(Health::new).toList());
    }

    @EachThreadCount
    void aForLoopThatIsOpenMeanwhileStillVisitsEachSurvivorOnce(Apps apps) {
        World world = apps.emptyWorld();
        spawnNumbered(world, 1_000);
        Query all = world.query();
        Read<Health> health = all.read(Health.class);
        List<Integer> visited = new ArrayList<>();
        for (Row row : all) {
            visited.add(health.get(row).value());
            if (visited.size() == 1) {
                all.parallelForEach(other -> {
                    if (health.get(other).value() % 2 == 1) {
                        other.commands().despawn(other.entity());
                    }
                });
            }
        }
        assertThat(visited)
                .isEqualTo(IntStream.range(0, 500).map(half -> 2 * half).boxed().toList());
    }
}
