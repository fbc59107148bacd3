package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Position;
import dev.heddle.support.EachThreadCount;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TrimTest {
    private static final long MEGABYTE = 1 << 20;

    record T0() {}

    record T1() {}

    record T2() {}

    record T3() {}

    record T4() {}

    record T5() {}

    record T6() {}

    record T7() {}

    record T8() {}

    record T9() {}

    record T10() {}

    record T11() {}

    record T12() {}

    record T13() {}

    private static final List<Object> TAGS = List.of(
            new T0(), new T1(), new T2(), new T3(), new T4(), new T5(), new T6(), new T7(), new T8(), new T9(),
            new T10(), new T11(), new T12(), new T13());

    private static long heapAfterGc() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void fiveMillionDespawnedEntitiesGiveTheirMemoryBackThoughTheLastSurvives() {
        try (Apps apps = new Apps(2)) {
            App app = apps.build(builder -> builder.addSystem(Stage.UPDATE, "reap", system -> {
                Query doomed = system.query().with(Position.class);
                return () -> doomed.parallelForEach(row -> row.commands().despawn(row.entity()));
            }));
            World world = app.world();
            long empty = heapAfterGc();
            Entity old =
                    world.spawnBatch(5_000_000, index -> new Position(index, 0)).get(0);
            Entity survivor = world.spawn(new Health(7));
            app.update();
            assertThat(heapAfterGc() - empty).isGreaterThan(150 * MEGABYTE);
            world.trim();
            assertThat(heapAfterGc() - empty).isLessThan(2 * MEGABYTE);
            assertThat(world.get(survivor, Health.class)).isEqualTo(new Health(7));
            assertThat(world.spawn(new Position(1, 1))).isNotEqualTo(old);
            assertThat(world.isAlive(old)).isFalse();
        }
    }

    @Test
    void everyCombinationOfFourteenTagsLeavesNoTableBehind() {
        try (Apps apps = new Apps(1)) {
            List<Integer> counts = new ArrayList<>();
            App app = apps.build(builder -> builder.addSystem(Stage.UPDATE, "count", system -> {
                Query all = system.query().changed(Health.class);
                return () -> counts.add(all.count());
            }));
            World world = app.world();
            Entity entity = world.spawn(new Health(1));
            long before = heapAfterGc();
            for (int step = 1; step < 1 << TAGS.size(); step++) {
                // A Gray code, which passes through each combination by one change at a time.
                Object tag = TAGS.get(Integer.numberOfTrailingZeros(step));
                if (!world.remove(entity, tag.getClass())) {
                    world.insert(entity, tag);
                }
            }
            app.update();
            assertThat(StorageAudit.tableCount(world)).isEqualTo(1 << TAGS.size());
            world.trim();
            assertThat(StorageAudit.tableCount(world)).isEqualTo(1);
            assertThat(heapAfterGc() - before).isLessThan(2 * MEGABYTE);
            app.update();
            world.insert(entity, new Health(2), new T0());
            app.update();
            assertThat(counts).containsExactly(1, 0, 1);
        }
    }

    @EachThreadCount
    void noIdEverComesBackAcrossTrims(Apps apps) {
        World world = apps.emptyWorld();
        Random random = new Random(1);
        Set<Entity> seen = new HashSet<>();
        Map<Entity, Health> alive = new LinkedHashMap<>();
        for (int round = 0; round < 30; round++) {
            for (int spawns = random.nextInt(6_000); spawns > 0; spawns--) {
                Health health = new Health(random.nextInt());
                Entity entity =
                        random.nextInt(50) == 0 ? world.spawn(health, TAGS.get(round % 5)) : world.spawn(health);
                assertThat(seen.add(entity)).isTrue();
                alive.put(entity, health);
            }
            int survivalPercent = List.of(0, 1, 50).get(round % 3);
            alive.keySet().removeIf(entity -> random.nextInt(100) >= survivalPercent && world.despawn(entity));
            world.trim();
            StorageAudit.check(world);
            assertThat(seen.stream()
                            .filter(entity -> !Objects.equals(world.get(entity, Health.class), alive.get(entity))))
                    .isEmpty();
        }
    }

    @EachThreadCount
    void aTrimKeepsTheOrderOfIterationAndIsSafeInARowLoop(Apps apps) {
        World world = apps.emptyWorld();
        world.despawn(world.spawn(new Health(0), new T0()));
        List<Entity> entities =
                List.of(world.spawn(new Health(1), new T1()), world.spawn(new Health(2)), world.spawn(new Health(3)));
        Query query = world.query().with(Health.class);
        List<Entity> visited = new ArrayList<>();
        query.forEach(row -> {
            world.trim();
            visited.add(row.entity());
        });
        assertThat(visited).isEqualTo(entities);
        visited.clear();
        query.forEach(row -> visited.add(row.entity()));
        assertThat(visited).isEqualTo(entities);
        assertIllegalState(() -> query.forEachBatch(batch -> world.trim()), "batch");
    }

    @EachThreadCount
    void aTrimInMidFlushLosesNoCommandOrReservedId(Apps apps) {
        List<Entity> reserved = new ArrayList<>();
        World world = apps.run(system -> {
            Commands commands = system.commands();
            Spawner spawner = system.spawner();
            return () -> {
                commands.spawn(new Health(1));
                commands.run(World::trim);
                reserved.add(spawner.spawn(new Health(2)));
                commands.insert(reserved.get(0), new Armour(3));
            };
        });
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(world.get(reserved.get(0), Armour.class)).isEqualTo(new Armour(3));
    }

    @EachThreadCount
    void observersStillRunAfterATrim(Apps apps) {
        List<Entity> added = new ArrayList<>();
        World world = apps.build(
                        builder -> builder.onAdded(Health.class, "note", system -> event -> added.add(event.entity())))
                .world();
        world.trim();
        List<Entity> spawned = world.spawnBatch(100, Health::new);
        assertThat(added).isEqualTo(spawned);
    }
}
