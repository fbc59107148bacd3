package dev.heddle.edges;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each shortcut for speed, taken across the size or count at which it sets in. */
class FastPathsTest {
    private static final int MANY_CHANGES = 6_000;

    record Wide(long a, long b, long c, long d, long e, long f, long g, long h) {}

    record Wider(Wide first, Wide second, Wide third, Entity owner) {}

    @EachThreadCount
    void aChangeThatIsMadeThousandsOfTimesKeepsEveryValue(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> entities = new ArrayList<>();
        for (int number = 0; number < MANY_CHANGES; number++) {
            entities.add(
                    world.spawn(new Health(number), new Asleep(), new Name("n" + number), new AtomicInteger(number)));
        }
        for (int number = 0; number < MANY_CHANGES; number++) {
            world.insert(entities.get(number), new Armour(-number), new Health(number + 1));
        }
        for (int number = 0; number < MANY_CHANGES; number += 2) {
            world.remove(entities.get(number), Name.class);
            world.despawn(entities.get(number + 1));
        }
        assertThat(world.entityCount()).isEqualTo(MANY_CHANGES / 2);
        for (int number = 0; number < MANY_CHANGES; number += 2) {
            Entity entity = entities.get(number);
            assertThat(world.get(entity, Health.class)).isEqualTo(new Health(number + 1));
            assertThat(world.get(entity, Armour.class)).isEqualTo(new Armour(-number));
            assertThat(world.get(entity, AtomicInteger.class)).hasValue(number);
            assertThat(world.has(entity, Name.class)).isFalse();
        }
    }

    @EachThreadCount
    void survivorsOfATrimMoveDieAndAreOvertakenByNewEntities(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> all = spawnNumbered(world, 20_000);
        IntStream.range(0, all.size())
                .filter(number -> number % 5_000 != 4_999)
                .mapToObj(all::get)
                .forEach(world::despawn);
        world.trim();

        world.insert(all.get(4_999), new Armour(1));
        world.despawn(all.get(9_999));
        Entity heir = world.spawn(new Health(-1));
        for (int count : new int[] {0, 30_000}) {
            world.spawnBatch(count, Score::new);
            assertThat(world.get(all.get(4_999), Armour.class)).isEqualTo(new Armour(1));
            assertThat(world.get(all.get(19_999), Health.class)).isEqualTo(new Health(19_999));
            assertThat(world.get(heir, Health.class)).isEqualTo(new Health(-1));
            assertThat(List.of(all.get(0), all.get(9_999), all.get(19_998), Entity.fromBits(-1)))
                    .noneMatch(world::isAlive);
        }
    }

    @EachThreadCount
    void aLoopOverManyTablesOfMixedSizesKeepsTheirOrder(Apps apps) {
        List<Object> extras = List.of(
                new Asleep(), new Enemy(), new Armour(0), new Score(0), new Name(""), new Ping(0), new Position(0, 0));
        AtomicInteger spawned = new AtomicInteger();
        List<Integer> seen = new ArrayList<>();
        apps.run(
                world -> {
                    for (int table = 0; table < 100; table++) {
                        List<Object> components = new ArrayList<>(List.of(new Health(-1)));
                        BitSet.valueOf(new long[] {table}).stream()
                                .mapToObj(extras::get)
                                .forEach(components::add);
                        world.despawn(world.spawn(components.toArray()));
                        for (int row = new int[] {0, 1, 255, 256, 3}[table % 5]; row > 0; row--) {
                            components.set(0, new Health(spawned.getAndIncrement()));
                            world.spawn(components.toArray());
                        }
                    }
                },
                system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> query.forEach(row -> seen.add(health.get(row).value()));
                });
        assertThat(seen).isEqualTo(IntStream.range(0, spawned.get()).boxed().toList());
    }

    @EachThreadCount
    void aLoopReadsAndWritesMoreFieldsThanItsRowCanHold(Apps apps) {
        Wide wide = new Wide(1, 2, 3, 4, 5, 6, 7, 8);
        World world = apps.run(
                w -> w.spawn(new Wider(wide, null, wide, null), new Wide(0, 0, 0, 0, 0, 0, 0, 9), new Health(0)),
                system -> {
                    Query query = system.query();
                    Write<Wider> outer = query.write(Wider.class);
                    Write<Wide> inner = query.write(Wide.class);
                    Write<Health> health = query.write(Health.class);
                    Read<Health> healthAgain = query.read(Health.class);
                    return () -> query.forEach(row -> {
                        Wider before = outer.get(row);
                        outer.set(row, new Wider(before.second(), inner.get(row), null, row.entity()));
                        inner.set(row, before.third());
                        health.set(row, new Health(1));
                        health.set(row, new Health(healthAgain.get(row).value() + 1));
                    });
                });
        Entity entity = world.query().single().entity();
        assertThat(world.get(entity, Wider.class))
                .isEqualTo(new Wider(null, new Wide(0, 0, 0, 0, 0, 0, 0, 9), null, entity));
        assertThat(valuesOf(world, Wide.class)).containsExactly(wide);
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(2));
    }

    @EachThreadCount
    void sparseWritesAreFoundAsChangesEvenIfTheirLoopThenThrows(Apps apps) {
        Set<Integer> written = Set.of(0, 255, 256, 4_095, 4_096, 4_700);
        List<Integer> seen = new ArrayList<>();
        List<SystemFailure> failures = new ArrayList<>();
        App app = apps.build(builder -> builder.onFailure(failures::add)
                .addSystem(UPDATE, "write", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> query.forEach(row -> {
                        Health value = health.get(row);
                        if (written.contains(value.value())) {
                            health.set(row, value);
                        } else if (value.value() == 4_701) {
                            throw new IllegalStateException("in mid-loop");
                        }
                    });
                })
                .addSystem(UPDATE, "watch", system -> {
                    Query changed = system.query().changed(Health.class);
                    Read<Health> health = changed.read(Health.class);
                    return () -> changed.forEach(row -> seen.add(health.get(row).value()));
                }));
        spawnNumbered(app.world(), 5_000);
        app.update();
        seen.clear();

        app.update();

        assertThat(failures).hasSize(2);
        assertThat(seen).containsExactlyInAnyOrderElementsOf(written);
    }

    @EachThreadCount
    void aChangeFilterSeesAWriteOfTheLoopThatItIsNestedIn(Apps apps) {
        List<Integer> counts = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "both", system -> {
            Query all = system.query();
            Write<Health> health = all.write(Health.class);
            Query changed = system.query().changed(Health.class);
            return () -> all.forEach(row -> {
                if (counts.size() >= 2) {
                    health.markChanged(row);
                }
                counts.add(changed.count());
            });
        }));
        spawnNumbered(app.world(), 2);
        app.update();
        app.update();
        assertThat(counts).containsExactly(2, 2, 1, 2);
    }

    @EachThreadCount
    void aFailureInMidDrainFailsTheCallsBehindIt(Apps apps) {
        App app = apps.build(builder -> builder.addObserver(Ping.class, "throw", system -> ping -> {
            throw new IllegalStateException("in mid-drain");
        }));
        app.inbox().send(new Ping(0));
        List<CompletableFuture<Integer>> calls = Stream.generate(
                        () -> app.inbox().call(World::entityCount))
                .limit(600)
                .toList();

        assertThat(failureOf(app::update)).hasMessageContaining("throw");

        assertThat(calls).allMatch(CompletableFuture::isCompletedExceptionally);
    }
}
