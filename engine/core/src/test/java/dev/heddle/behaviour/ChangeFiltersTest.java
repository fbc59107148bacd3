package dev.heddle.behaviour;

import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class ChangeFiltersTest {
    private static final int ROWS = 5000;

    private final List<Entity> all = new ArrayList<>();
    private List<Entity> expected;
    private int checks;
    private App app;
    private World world;

    /** Builds an app that has already seen its numbered entities. */
    private void build(Apps apps, Consumer<Query> filter, Plugin more) {
        app = apps.build(b -> b.addPlugin(more).addSystem(POST_UPDATE, "check", system -> {
            Query query = system.query();
            filter.accept(query);
            return () -> check(query);
        }));
        world = app.world();
        all.addAll(spawnNumbered(world, ROWS));
        expect(IntStream.range(0, ROWS).toArray());
    }

    private void check(Query query) {
        List<Entity> rows = new ArrayList<>();
        query.forEach(row -> rows.add(row.entity()));
        assertThat(sorted(rows)).as("forEach").isEqualTo(expected);
        List<Entity> found = new ArrayList<>();
        for (Row row : query) {
            found.add(row.entity());
        }
        assertThat(found).as("iterator").isEqualTo(rows);
        found.clear();
        query.forEachBatch(batch -> found.addAll(entitiesOf(batch)));
        assertThat(found).as("forEachBatch").isEqualTo(rows);
        List<Entity> shared = Collections.synchronizedList(new ArrayList<>());
        query.parallelForEach(row -> shared.add(row.entity()));
        assertThat(sorted(shared)).as("parallelForEach").isEqualTo(expected);
        shared.clear();
        query.parallelForEachBatch(batch -> shared.addAll(entitiesOf(batch)));
        assertThat(sorted(shared)).as("parallelForEachBatch").isEqualTo(expected);
        List<Entity> collected = query.parallelCollect(Collectors.mapping(Row::entity, Collectors.toList()));
        assertThat(collected).as("parallelCollect").isEqualTo(rows);
        assertThat(sorted(
                        all.stream().filter(entity -> query.get(entity) != null).toList()))
                .as("get")
                .isEqualTo(expected);
        assertThat(query.count()).isEqualTo(expected.size());
        if (expected.size() == 1) {
            assertThat(query.single().entity()).isEqualTo(expected.get(0));
        } else {
            assertThat(query.findSingle()).isEmpty();
            assertIllegalState(query::single, expected.isEmpty() ? "none" : "several");
        }
        checks++;
    }

    private static List<Entity> entitiesOf(Batch batch) {
        assertThat(batch.end()).isGreaterThan(batch.start());
        return IntStream.range(batch.start(), batch.end())
                .mapToObj(batch::entity)
                .toList();
    }

    private static List<Entity> sorted(List<Entity> entities) {
        return entities.stream().sorted().toList();
    }

    /** Runs a frame in which every way to use the query must find exactly these entities. */
    private void expect(int... numbers) {
        expected = sorted(Arrays.stream(numbers).mapToObj(all::get).toList());
        int before = checks;
        app.update();
        assertThat(checks).isEqualTo(before + 1);
    }

    private void insert(Object component, int... numbers) {
        for (int number : numbers) {
            world.insert(all.get(number), component);
        }
    }

    @EachThreadCount
    void everyUseFindsChangesOnBothSidesOfBlockBoundaries(Apps apps) {
        build(apps, query -> query.changed(Health.class), b -> {});
        for (int[] rows : List.of(
                new int[] {0},
                new int[] {255},
                new int[] {256},
                new int[] {ROWS - 1},
                new int[] {255, 256, 511, 513, 1023, 1024, 4095, 4096},
                IntStream.range(200, 1100).toArray())) {
            insert(new Health(-1), rows);
            expect(rows);
            expect();
        }
    }

    @EachThreadCount
    void everyUseFindsOnlyAdditionsAmongOldAndChangedRows(Apps apps) {
        build(apps, query -> query.added(Health.class), b -> {});
        insert(new Health(-1), 0, ROWS - 1);
        all.addAll(spawnNumbered(world, 300));
        expect(IntStream.range(ROWS, ROWS + 300).toArray());
        expect();
    }

    @EachThreadCount
    void aChangeFollowsItsEntityToAnotherTableAndAMoveIsNoChange(Apps apps) {
        build(apps, query -> query.changed(Health.class), b -> {});
        insert(new Health(-1), 300);
        insert(new Enemy(), 10, 300, 700);
        expect(300);
        insert(new Health(-1), 700);
        world.remove(all.get(700), Enemy.class);
        world.remove(all.get(300), Enemy.class);
        expect(700);
    }

    @EachThreadCount
    void aRowThatFillsADespawnsGapKeepsItsOwnHistory(Apps apps) {
        build(apps, query -> query.changed(Health.class), b -> {});
        insert(new Health(-1), ROWS - 1);
        world.despawn(all.get(3));
        expect(ROWS - 1);
        insert(new Health(-1), 600);
        world.despawn(all.get(600));
        expect();
    }

    @EachThreadCount
    void anAdditionSurvivesASwapAndAMove(Apps apps) {
        build(apps, query -> query.added(Health.class), b -> {});
        all.addAll(spawnNumbered(world, 2));
        world.despawn(all.get(3));
        insert(new Enemy(), ROWS, 9);
        expect(ROWS, ROWS + 1);
    }

    @EachThreadCount
    void changedWithSeveralTypesMatchesAnyOfThemOnce(Apps apps) {
        build(apps, query -> query.changed(Health.class, Armour.class), b -> {});
        all.add(world.spawn(new Armour(1)));
        all.add(world.spawn(new Enemy()));
        insert(new Armour(1), 1, 2, 3);
        expect(1, 2, 3, ROWS);
        insert(new Health(-1), 1, 2, 900);
        insert(new Armour(2), 2, ROWS);
        expect(1, 2, 900, ROWS);
    }

    @EachThreadCount
    void separateFiltersMustAllPass(Apps apps) {
        build(
                apps,
                query -> query.changed(Health.class)
                        .changed(Health.class, Armour.class)
                        .added(Health.class),
                b -> {});
        insert(new Health(-1), 1);
        all.add(world.spawn(new Health(0)));
        expect(ROWS);
    }

    @EachThreadCount
    void parallelWritesMarkExactlyTheirRows(Apps apps) {
        build(
                apps,
                query -> query.changed(Health.class),
                b -> b.addSystem(UPDATE, "edit", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> query.parallelForEach(row -> {
                        if (health.get(row).value() % 255 == 0) {
                            health.markChanged(row);
                        }
                    });
                }));
        expect(IntStream.range(0, ROWS).filter(number -> number % 255 == 0).toArray());
    }

    @EachThreadCount
    void takingAWritableColumnMarksItsBatchAndReadingOneDoesNot(Apps apps) {
        build(
                apps,
                query -> query.changed(Health.class),
                b -> b.addSystem(UPDATE, "edit", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    Column<int[]> readable = health.column("value", int[].class);
                    Column<int[]> writable = health.writableColumn("value", int[].class);
                    Column<int[]> armour = query.readOptional(Armour.class).column("value", int[].class);
                    return () -> query.parallelForEachBatch(
                            batch -> assertThat((armour.has(batch) ? writable : readable).array(batch))
                                    .isNotNull());
                }));
        expect();
        int[] armoured = IntStream.range(100, 700).toArray();
        insert(new Armour(1), armoured);
        expect(armoured);
    }
}
