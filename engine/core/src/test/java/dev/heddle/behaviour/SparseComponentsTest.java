package dev.heddle.behaviour;

import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The model test covers sparse types among all other features. These are the rules that only they have. */
class SparseComponentsTest {
    /** Several words of bits, and a part of one. */
    private static final int ENTITIES = 300;

    private static App.Builder sparse(Apps apps) {
        return apps.builder()
                .addSparse(Asleep.class)
                .addSparse(Armour.class)
                .snapshotRules(rules -> rules.declare(Health.class, Armour.class, Asleep.class, Enemy.class));
    }

    /** Every third sleeps, and every fifth has armour. */
    private static List<Entity> populate(World world) {
        List<Entity> entities = world.spawnBatch(ENTITIES, Health::new);
        for (int number = 0; number < ENTITIES; number++) {
            if (number % 3 == 0) {
                world.insert(entities.get(number), new Asleep());
            }
            if (number % 5 == 0) {
                world.insert(entities.get(number), new Armour(-number));
            }
        }
        return entities;
    }

    private static List<Integer> numbers(IntPredicate test) {
        return IntStream.range(0, ENTITIES).filter(test).boxed().toList();
    }

    private static List<Integer> healthsOf(Query query) {
        Read<Health> health = query.read(Health.class);
        return query.parallelCollect(Collectors.mapping(row -> health.get(row).value(), Collectors.toList()));
    }

    @EachThreadCount
    void addingAndRemovingOneLeavesEveryEntityInItsPlace(Apps apps) {
        World world = apps.adopt(sparse(apps).build()).world();
        List<Entity> entities = populate(world);

        assertThat(world.remove(entities.get(3), Asleep.class, Armour.class)).isTrue();
        assertThat(world.remove(entities.get(3), Asleep.class)).isFalse();

        assertThat(healthsOf(world.query())).isEqualTo(numbers(number -> true));
        assertThat(StorageAudit.tableCount(world)).isOne();
    }

    @EachThreadCount
    void everyKindOfLoopVisitsJustTheRowsThatPass(Apps apps) {
        Map<String, List<Integer>> seen = new TreeMap<>();
        App app = apps.adopt(sparse(apps)
                .addSystem(UPDATE, "look", system -> {
                    Query query = system.query().without(Asleep.class).withAny(Armour.class, Enemy.class);
                    Read<Health> health = query.read(Health.class);
                    Column<int[]> values = health.column("value", int[].class);
                    BiConsumer<String, Integer> see =
                            (loop, value) -> seen.computeIfAbsent(loop, unused -> new ArrayList<>())
                                    .add(value);
                    return () -> {
                        query.forEach(
                                row -> see.accept("forEach", health.get(row).value()));
                        for (Row row : query) {
                            see.accept("for", health.get(row).value());
                        }
                        query.forEachBatch(batch -> Arrays.stream(values.array(batch), batch.start(), batch.end())
                                .forEach(value -> see.accept("batch", value)));
                        query.parallelForEach(row -> {
                            int value = health.get(row).value();
                            row.commands().run(world -> see.accept("parallel", value));
                        });
                        assertThat(query.count()).isEqualTo(seen.get("for").size());
                    };
                })
                .build());
        populate(app.world());

        app.update();

        assertThat(seen)
                .hasSize(4)
                .allSatisfy((loop, values) ->
                        assertThat(values).isEqualTo(numbers(number -> number % 3 != 0 && number % 5 == 0)));
    }

    @EachThreadCount
    void aBatchHasAnOptionalColumnInAllItsRowsOrInNone(Apps apps) {
        World world = apps.adopt(sparse(apps).build()).world();
        populate(world);
        Query query = world.query();
        Column<int[]> armour = query.readOptional(Armour.class).column("value", int[].class);
        List<Integer> seen = new ArrayList<>();

        query.forEachBatch(batch -> {
            for (int row = batch.start(); row < batch.end(); row++) {
                seen.add(armour.has(batch) ? armour.array(batch)[row] : 1);
            }
        });

        assertThat(seen)
                .isEqualTo(IntStream.range(0, ENTITIES)
                        .mapToObj(number -> number % 5 == 0 ? -number : 1)
                        .toList());
    }

    @EachThreadCount
    void anOptionalHandleRefusesARowThatLacksIt(Apps apps) {
        World world = apps.adopt(sparse(apps).build()).world();
        Entity bare = populate(world).get(1);
        Query query = world.query();
        Write<Armour> armour = query.writeOptional(Armour.class);

        assertThatThrownBy(() -> armour.set(query.get(bare), new Armour(1)))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("has no Armour");
        assertThat(world.has(bare, Armour.class)).isFalse();
    }

    @EachThreadCount
    void itFollowsItsEntityToAnotherTableAndThroughATrim(Apps apps) {
        World world = apps.adopt(sparse(apps).build()).world();
        List<Entity> entities = populate(world);

        world.insert(entities.get(15), new Enemy());
        entities.subList(20, ENTITIES).forEach(world::despawn);
        world.trim();
        world.insert(entities.get(1), new Armour(7), new Name("late"));

        assertThat(healthsOf(world.query().with(Armour.class))).containsExactlyInAnyOrder(0, 1, 5, 10, 15);
        assertThat(world.get(entities.get(15), Armour.class)).isEqualTo(new Armour(-15));
        assertThat(world.get(entities.get(1), Armour.class)).isEqualTo(new Armour(7));
    }

    @EachThreadCount
    void aBatchSpawnGivesItToEveryEntity(Apps apps) {
        World world = apps.adopt(sparse(apps).build()).world();

        List<Entity> entities = world.spawnBatch(ENTITIES, Health::new, Armour::new);

        assertThat(world.query().with(Armour.class).count()).isEqualTo(ENTITIES);
        assertThat(world.get(entities.get(ENTITIES - 1), Armour.class)).isEqualTo(new Armour(ENTITIES - 1));
    }

    @EachThreadCount
    void anIndexFindsIt(Apps apps) {
        World world = apps.adopt(sparse(apps).addIndex(Armour.class).build()).world();
        List<Entity> entities = populate(world);
        world.remove(entities.get(5), Armour.class);
        world.trim();

        assertThat(world.find(new Armour(-10))).contains(entities.get(10));
        assertThat(world.find(new Armour(-5))).isEmpty();
    }

    @EachThreadCount
    void itDoesNotMakeTwoQueriesDisjoint(Apps apps) {
        for (Class<?> type : List.of(Asleep.class, Enemy.class)) {
            App app = apps.adopt(sparse(apps)
                    .addSystem(POST_UPDATE, "with", system -> {
                        system.query().with(type).write(Health.class);
                        return () -> {};
                    })
                    .addSystem(POST_UPDATE, "without", system -> {
                        system.query().without(type).write(Health.class);
                        return () -> {};
                    })
                    .build());

            assertThat(app.plan().edges(POST_UPDATE)).hasSize(type == Asleep.class ? 1 : 0);
        }
    }

    @EachThreadCount
    void aSnapshotLoadsWhetherOrNotTheTypeIsStillSparse(Apps apps) throws IOException {
        App source = apps.adopt(sparse(apps).build());
        List<Entity> entities = populate(source.world());
        App dense = apps.build(
                builder -> builder.snapshotRules(rules -> rules.declare(Health.class, Armour.class, Asleep.class)));
        App again = apps.adopt(sparse(apps).build());

        Snapshot.take(source).restoreInto(dense);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Snapshot.take(dense).writeTo(file);
        Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray())).restoreInto(again);

        for (App app : List.of(dense, again)) {
            assertThat(app.world().get(entities.get(295), Armour.class)).isEqualTo(new Armour(-295));
            assertThat(Snapshot.checksum(app.world())).isEqualTo(Snapshot.checksum(source.world()));
            assertThat(Snapshot.take(app).stateHash())
                    .isEqualTo(Snapshot.take(source).stateHash());
        }
    }

    @EachThreadCount
    void aRestoreKeepsTheOrderOfRowsEvenThroughASplit(Apps apps) {
        App source = apps.adopt(sparse(apps).build());
        populate(source.world());
        App target = apps.adopt(sparse(apps)
                .snapshotRules(rules -> rules.addSplit(Armour.class.getName(), saved -> List.of(new Armour(1))))
                .build());

        Snapshot.take(source).restoreInto(target);

        assertThat(healthsOf(target.world().query())).isEqualTo(numbers(number -> true));
    }

    @Test
    void whatCannotBeAComponentCannotBeSparse() {
        assertIllegalArgument(() -> App.builder().addSparse(Runnable.class), "Runnable", "interface");
    }
}
