package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Score;
import dev.heddle.support.Components.Velocity;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class EntitiesTest {
    static final class Counter {
        int count;
    }

    @EachThreadCount
    void anEntityHasExactlyWhatItWasSpawnedWith(Apps apps) {
        World world = apps.emptyWorld();
        world.spawn(new Health(1));
        Entity scout = world.spawn(new Name("scout"), new Position(0, 0), new Velocity(1, 2));
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(world.get(scout, Name.class)).isEqualTo(new Name("scout"));
        assertThat(world.get(scout, Position.class)).isEqualTo(new Position(0, 0));
        assertThat(world.get(scout, Velocity.class)).isEqualTo(new Velocity(1, 2));
        assertThat(world.has(scout, Health.class)).isFalse();
        assertThat(world.get(scout, Armour.class)).isNull();
    }

    @EachThreadCount
    void aPlainObjectNeedsNoRegistrationAndIsChangedInPlace(Apps apps) {
        Counter counter = new Counter();
        World world = apps.run(w -> w.spawn(counter, new Health(1)), system -> {
            Query query = system.query();
            Write<Counter> counters = query.write(Counter.class);
            return () -> query.forEach(row -> {
                counters.get(row).count++;
                counters.markChanged(row);
            });
        });
        assertThat(valuesOf(world, Counter.class)).containsExactly(counter);
        assertThat(counter.count).isOne();
    }

    @EachThreadCount
    void aRecordWithNoFieldsIsQueriedLikeAnyOther(Apps apps) {
        World world = apps.emptyWorld();
        Entity first = world.spawn(new Health(1), new Asleep());
        world.spawn(new Health(2));
        Entity third = world.spawn(new Armour(3), new Asleep());
        assertThat(entitiesWith(world, Asleep.class)).containsExactly(first, third);
        assertThat(world.get(third, Asleep.class)).isEqualTo(new Asleep());
    }

    @EachThreadCount
    void aDeadIdNeverReachesTheEntityThatReusesItsSlot(Apps apps) {
        World world = apps.emptyWorld();
        Entity dead = world.spawn(new Health(1));
        assertThat(world.despawn(dead)).isTrue();
        Entity heir = world.spawn(new Health(2));
        assertThat((int) heir.bits()).isEqualTo((int) dead.bits());
        for (Entity absent : List.of(
                dead,
                Entity.fromBits(0),
                Entity.fromBits(-1),
                Entity.fromBits(Long.MAX_VALUE),
                Entity.fromBits(heir.bits() + 1))) {
            assertThat(world.isAlive(absent)).isFalse();
            assertThat(world.get(absent, Health.class)).isNull();
            assertThat(world.has(absent, Health.class)).isFalse();
            assertThat(world.query().get(absent)).isNull();
            assertThat(world.remove(absent, Health.class)).isFalse();
            assertThat(world.despawn(absent)).isFalse();
            assertIllegalArgument(() -> world.insert(absent, new Health(3)), absent.toString(), "not alive");
        }
        assertThat(world.get(heir, Health.class)).isEqualTo(new Health(2));
    }

    @EachThreadCount
    void insertReplacesAndRemoveSaysWhetherItFoundAnything(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Health(1));
        world.insert(entity, new Armour(2), new Health(3));
        assertThat(world.remove(entity, Asleep.class)).isFalse();
        assertThat(world.remove(entity, Asleep.class, Armour.class)).isTrue();
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(3));
        assertThat(world.remove(entity, Health.class)).isTrue();
        assertThat(world.isAlive(entity)).isTrue();
    }

    @EachThreadCount
    void aBatchSpawnGivesEachFunctionTheNumbersInTurn(Apps apps) {
        World world = apps.emptyWorld();
        world.despawn(world.spawn());
        List<Entity> spawned =
                world.spawnBatch(1_000, Health::new, index -> new Name("n" + index), index -> new Asleep());
        assertThat(entitiesWith(world, Health.class, Name.class, Asleep.class))
                .hasSize(1_000)
                .isEqualTo(spawned);
        assertThat(world.get(spawned.get(0), Health.class)).isEqualTo(new Health(0));
        assertThat(world.get(spawned.get(999), Name.class)).isEqualTo(new Name("n999"));
        assertThatThrownBy(() -> spawned.set(0, spawned.get(1))).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(spawned::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThat(spawnNumbered(world, 0)).isEmpty();
    }

    @EachThreadCount
    void aBatchSpawnThatFailsSpawnsNothing(Apps apps) {
        World world = apps.emptyWorld();
        assertIllegalArgument(() -> world.spawnBatch(-1, Health::new), "-1");
        assertIllegalArgument(
                () -> world.spawnBatch(3, index -> index < 2 ? new Health(0) : new Armour(0)), "Health", "Armour");
        assertIllegalState(
                () -> world.spawnBatch(3, index -> new Name(world.spawn().toString())), "spawnBatch");
        assertThatThrownBy(() -> world.spawnBatch(9, index -> new Health(1 / (5 - index))))
                .isInstanceOf(ArithmeticException.class);
        assertThat(world.entityCount()).isZero();
        assertThat(spawnNumbered(world, 2)).hasSize(2);
    }

    @EachThreadCount
    void randomStructuralChangesAgreeWithAPlainMap(Apps apps) {
        World world = apps.emptyWorld();
        Map<Entity, Map<Class<?>, Object>> model = new HashMap<>();
        List<Entity> alive = new ArrayList<>();
        Random random = new Random(1);
        for (int step = 0; step < 5_000; step++) {
            Object component = List.of(new Health(step), new Name("n" + step), new Asleep(), new Counter())
                    .get(random.nextInt(4));
            int action = alive.isEmpty() ? 0 : random.nextInt(7);
            if (action < 2) {
                alive.add(world.spawn(component));
                model.put(alive.get(alive.size() - 1), new HashMap<>(Map.of(component.getClass(), component)));
                continue;
            }
            Entity entity = alive.get(random.nextInt(alive.size()));
            if (action < 5) {
                world.insert(entity, component);
                model.get(entity).put(component.getClass(), component);
            } else if (action == 5) {
                world.remove(entity, component.getClass());
                model.get(entity).remove(component.getClass());
            } else {
                world.despawn(entity);
                alive.remove(entity);
            }
        }
        assertThat(world.entityCount()).isEqualTo(alive.size());
        for (Entity entity : alive) {
            for (Class<?> type : List.of(Health.class, Name.class, Asleep.class, Counter.class)) {
                assertThat((Object) world.get(entity, type))
                        .isEqualTo(model.get(entity).get(type));
            }
        }
    }

    @Test
    void anIdIsAValueOverItsBits() {
        Entity entity = Entity.fromBits(1L << 32 | 7);
        assertThat(Entity.fromBits(entity.bits()))
                .isEqualTo(entity)
                .hasSameHashCodeAs(entity)
                .hasToString("Entity(7v1)")
                .isLessThan(Entity.fromBits(2L << 32));
    }

    @EachThreadCount
    void aBatchSpawnMakesOneEntityAtATimeWithTheIdsOfSingleSpawns(Apps apps) {
        World batched = apps.emptyWorld();
        World single = apps.emptyWorld();
        for (World world : List.of(batched, single)) {
            spawnNumbered(world, 10).subList(2, 7).forEach(world::despawn);
        }
        int count = 5_000;
        AtomicInteger calls = new AtomicInteger();

        List<Entity> ids = batched.spawnBatch(
                count, index -> new Armour(calls.getAndIncrement()), index -> new Score(calls.getAndIncrement()));

        for (int index = 0; index < count; index++) {
            assertThat(ids.get(index)).isEqualTo(single.spawn());
            assertThat(batched.get(ids.get(index), Armour.class)).isEqualTo(new Armour(2 * index));
            assertThat(batched.get(ids.get(index), Score.class)).isEqualTo(new Score(2 * index + 1));
        }
    }

    @EachThreadCount
    void theWorldSaysWhyATypeIsNotInColumns(Apps apps) {
        record Clamped(int value) {
            Clamped {
                value = Math.max(0, value);
            }
        }
        World world = apps.emptyWorld();
        assertThat(world.whyNotInColumns(Health.class)).isEmpty();
        assertThat(world.whyNotInColumns(Asleep.class)).isEmpty();
        assertThat(world.whyNotInColumns(Counter.class).orElseThrow()).contains("not a record");
        assertThat(world.whyNotInColumns(new Clamped(1).getClass()).orElseThrow())
                .contains("constructor");
        assertThatThrownBy(() -> world.whyNotInColumns(Runnable.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("interface");
    }
}
