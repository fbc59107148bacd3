package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Waits.onAnotherThread;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

class DirectAccessTest {
    /** Loops over a world query for Health, and returns who was visited. */
    private static List<Entity> visit(World world, Consumer<Row> body) {
        List<Entity> visited = new ArrayList<>();
        world.query().with(Health.class).forEach(row -> {
            visited.add(row.entity());
            body.accept(row);
        });
        assertThat(visited).doesNotHaveDuplicates();
        return visited;
    }

    @EachThreadCount
    void despawningFromTheMiddleLeavesTheOthersTheirData(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> ids = spawnNumbered(world, 4);
        world.despawn(ids.get(1));
        assertThat(visit(
                        world,
                        row -> assertThat(world.get(row.entity(), Health.class).value())
                                .isEqualTo(ids.indexOf(row.entity()))))
                .containsExactlyInAnyOrder(ids.get(0), ids.get(2), ids.get(3));
    }

    @EachThreadCount
    void entitiesSpawnedDuringALoopWaitForTheNext(Apps apps) {
        World world = apps.emptyWorld();
        spawnNumbered(world, 3);
        assertThat(visit(world, row -> world.spawn(new Health(9)))).hasSize(3);
        assertThat(visit(world, row -> {})).hasSize(6);
    }

    @EachThreadCount
    void spawningIntoAnotherMatchingTableAddsNoVisit(Apps apps) {
        World world = apps.emptyWorld();
        Entity awake = world.spawn(new Health(1));
        Entity asleep = world.spawn(new Health(1), new Asleep());
        assertThat(visit(world, row -> {
                    if (row.entity().equals(awake)) {
                        world.spawn(new Health(2), new Asleep());
                    } else {
                        world.spawn(new Health(2));
                    }
                }))
                .containsExactly(awake, asleep);
    }

    @EachThreadCount
    void aVisitMayDespawnItsOwnEntity(Apps apps) {
        World world = apps.emptyWorld();
        spawnNumbered(world, 1_000);
        assertThat(visit(world, row -> world.despawn(row.entity()))).hasSize(1_000);
        assertThat(world.entityCount()).isZero();
        spawnNumbered(world, 1_000);
        assertThat(visit(world, row -> {
                    if (world.get(row.entity(), Health.class).value() % 2 == 0) {
                        world.despawn(row.entity());
                    }
                }))
                .hasSize(1_000);
        assertThat(world.entityCount()).isEqualTo(500);
    }

    @EachThreadCount
    void aVisitMayDespawnEntitiesThatDoNotMatch(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> dwarves = spawnNumbered(world, 3);
        Iterator<Entity> elves = world.spawnBatch(3, Armour::new).iterator();
        assertThat(visit(world, row -> world.despawn(elves.next())))
                .isEqualTo(dwarves)
                .isEqualTo(entitiesWith(world));
    }

    @EachThreadCount
    void anEntityThatDiesOrStopsMatchingBeforeItsTurnIsSkipped(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> ids = spawnNumbered(world, 5);
        assertThat(visit(world, row -> {
                    world.despawn(ids.get(1));
                    world.remove(ids.get(3), Health.class);
                }))
                .containsExactly(ids.get(0), ids.get(2), ids.get(4));
    }

    @EachThreadCount
    void despawningAVisitedEntityLosesNoVisit(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> ids = spawnNumbered(world, 4);
        assertThat(visit(world, row -> {
                    if (row.entity().equals(ids.get(1))) {
                        world.despawn(ids.get(0));
                    }
                }))
                .isEqualTo(ids);
    }

    @EachThreadCount
    void aRowFollowsItsEntityToAnotherTable(Apps apps) {
        World world = apps.run(w -> spawnNumbered(w, 3), system -> {
            Query query = system.query();
            Write<Health> health = query.write(Health.class);
            World direct = system.world();
            return () -> {
                for (Row row : query) {
                    direct.insert(row.entity(), new Asleep());
                    health.set(row, new Health(health.get(row).value() + 10));
                }
            };
        });
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(10), new Health(11), new Health(12));
        assertThat(visit(world, row -> world.insert(row.entity(), new Armour(1))))
                .hasSize(3);
    }

    @EachThreadCount
    void theRowOfADespawnedEntitySaysSo(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Health(1));
        Query query = world.query();
        Read<Health> health = query.read(Health.class);
        Row row = query.single();
        world.despawn(entity);
        world.spawn(new Health(2));
        assertIllegalState(() -> health.get(row), entity.toString(), "despawned");
    }

    @EachThreadCount
    void aRecordedDespawnWaitsForTheLoopOrTheNextDrain(Apps apps) {
        App app = apps.build(b -> {});
        World world = app.world();
        List<Entity> ids = spawnNumbered(world, 4);
        assertThat(visit(world, row -> {
                    row.commands().despawn(ids.get(2));
                    app.inbox().submit(commands -> commands.despawn(ids.get(3)));
                }))
                .isEqualTo(ids);
        assertThat(world.entityCount()).isEqualTo(3);
        app.update();
        assertThat(entitiesWith(world)).isEqualTo(ids.subList(0, 2));
    }

    @EachThreadCount
    void inASystemARecordedDespawnWaitsForTheEndOfTheStage(Apps apps) {
        List<Entity> ids = new ArrayList<>();
        World after = apps.run(world -> ids.addAll(spawnNumbered(world, 4)), system -> {
            World world = system.world();
            return () -> {
                assertThat(visit(world, row -> row.commands().despawn(ids.get(3))))
                        .isEqualTo(ids);
                assertThat(world.entityCount()).isEqualTo(4);
            };
        });
        assertThat(entitiesWith(after)).isEqualTo(ids.subList(0, 3));
    }

    @EachThreadCount
    void batchAndParallelLoopsRefuseStructuralChanges(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Health(1));
        Query query = world.query();
        for (Runnable change : List.<Runnable>of(
                world::spawn,
                () -> spawnNumbered(world, 1),
                () -> world.despawn(entity),
                () -> world.insert(entity, new Asleep()),
                () -> world.remove(entity, Health.class),
                () -> world.trigger(new Ping(1)))) {
            assertIllegalState(() -> query.forEachBatch(batch -> change.run()), "batch");
            assertIllegalState(() -> query.parallelForEach(row -> change.run()), "parallel loop");
            assertIllegalState(() -> query.parallelForEachBatch(batch -> change.run()), "parallel loop");
        }
        assertThat(world.despawn(entity)).isTrue();
        assertThat(world.entityCount()).isZero();
    }

    @EachThreadCount
    void theWorldIsUnavailableToAnOrdinarySystem(Apps apps) {
        AtomicReference<World> world = new AtomicReference<>();
        AtomicReference<Query> query = new AtomicReference<>();
        apps.run(
                w -> {
                    world.set(w);
                    query.set(w.query());
                },
                doing(() -> {
                    assertIllegalState(world.get()::spawn, "system.world()");
                    assertIllegalState(world.get()::entityCount, "system.world()");
                    assertIllegalState(query.get()::count, "system.world()");
                }));
    }

    @EachThreadCount
    void theWorldIsUnavailableInSetupAndToOtherThreadsDuringAFrame(Apps apps) {
        apps.run(system -> {
            World world = system.world();
            assertIllegalState(world::spawn, "being built");
            return () -> onAnotherThread(() -> {
                assertIllegalState(world::spawn, "inbox.call");
                assertIllegalState(world::entityCount, "inbox.call");
            });
        });
    }

    @EachThreadCount
    void outsideAnyLoopOrSystemARowsCommandsApplyAtOnce(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn();
        world.query().single().commands().despawn(entity);
        assertThat(world.isAlive(entity)).isFalse();
    }
}
