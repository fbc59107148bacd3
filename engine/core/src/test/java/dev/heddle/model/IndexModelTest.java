package dev.heddle.model;

import static dev.heddle.Stage.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Index;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** Changes a world at random in every way there is, and compares its index with a scan after each change. */
class IndexModelTest {
    private static final int SEEDS = 4;
    private static final int STEPS = 250;

    /** Few enough that keys are often shared, and enough that some are not held. */
    private static final int KEYS = 40;

    record Split(int number) {}

    /** Its constructor computes, so it is stored by reference. */
    record Whole(String text) {
        Whole {
            text = text.trim();
        }
    }

    @EachThreadCount
    void anIndexOfColumnsAgreesWithAScan(Apps apps) {
        for (int seed = 0; seed < SEEDS; seed++) {
            new Trial<>(apps, seed, Split.class, Split::new).run();
        }
    }

    @EachThreadCount
    void anIndexOfReferencesAgreesWithAScan(Apps apps) {
        assertThat(apps.emptyWorld().whyNotInColumns(Whole.class)).isPresent();
        for (int seed = 0; seed < SEEDS; seed++) {
            new Trial<>(apps, seed, Whole.class, number -> new Whole("key " + number)).run();
        }
    }

    private static final class Trial<K> {
        private final Apps apps;
        private final int seed;
        private final Class<K> type;
        private final IntFunction<K> keys;
        private final Random random;
        private App app;
        private Snapshot saved;

        Trial(Apps apps, int seed, Class<K> type, IntFunction<K> keys) {
            this.apps = apps;
            this.seed = seed;
            this.type = type;
            this.keys = keys;
            random = new Random(seed);
            app = newApp();
            saved = Snapshot.take(app);
        }

        private App newApp() {
            App built = apps.build(b -> b.seed(seed)
                    .addIndex(type)
                    .snapshotRules(rules -> rules.declare(Asleep.class))
                    .addRequirement(Armour.class, type, () -> keys.apply(0))
                    .addSystem(
                            UPDATE, "enemies", system -> rewriter(system.query().with(Enemy.class)))
                    .addSystem(
                            UPDATE, "others", system -> rewriter(system.query().without(Enemy.class)))
                    .addSystem(UPDATE, "check", this::checker));
            assertThat(built.plan().edges(UPDATE))
                    .as("the two writers may overlap")
                    .allMatch(edge -> edge.then().equals("check"));
            return built;
        }

        private K anyKey(RandomGenerator source) {
            return keys.apply(source.nextInt(KEYS));
        }

        private Runnable rewriter(Query query) {
            Write<K> key = query.write(type);
            return () -> query.parallelForEach(row -> rewrite(key, row));
        }

        private void rewrite(Write<K> key, Row row) {
            RandomGenerator dice = row.random();
            switch (dice.nextInt(16)) {
                case 0, 1, 2, 3 -> key.set(row, anyKey(dice));
                case 4, 5, 6, 7 -> key.setIfDifferent(row, anyKey(dice));
                case 8 -> row.commands().insert(row.entity(), anyKey(dice), new Asleep());
                case 9 -> row.commands().remove(row.entity(), type);
                case 10 -> row.commands().despawn(row.entity());
                case 11 -> row.commands().spawn(anyKey(dice));
                default -> {}
            }
        }

        private Runnable checker(SystemSetup system) {
            Query query = system.query();
            Write<K> key = query.write(type);
            Index<K> index = system.index(type);
            return () -> {
                query.forEach(row -> {
                    if (row.random().nextInt(8) == 0) {
                        key.set(row, anyKey(row.random()));
                        assertThat(index.findAll(key.get(row))).contains(row.entity());
                    }
                });
                for (int number = 0; number < KEYS; number++) {
                    K wanted = keys.apply(number);
                    List<Entity> holders = scan(query, key, wanted);
                    assertThat(index.findAll(wanted)).as("seed %d", seed).isEqualTo(holders);
                    assertThat(index.find(wanted).orElse(null))
                            .as("seed %d", seed)
                            .isEqualTo(lowest(holders));
                }
            };
        }

        void run() {
            for (int step = 0; step < STEPS; step++) {
                change(app.world());
                Query query = app.world().query();
                Read<K> key = query.read(type);
                for (int number = 0; number < KEYS; number++) {
                    K wanted = keys.apply(number);
                    assertThat(app.world().find(wanted).orElse(null))
                            .as("%s at step %d of seed %d", wanted, step, seed)
                            .isEqualTo(lowest(scan(query, key, wanted)));
                }
            }
        }

        private void change(World world) {
            switch (random.nextInt(18)) {
                case 0 -> world.spawn(anyKey(random), new Enemy());
                case 1 -> world.spawn(new Armour(1));
                case 2 -> world.spawnBatch(random.nextInt(40), number -> anyKey(random));
                case 3 -> world.spawnBatch(random.nextInt(10), Armour::new, number -> new Enemy());
                case 4 -> world.insert(anyEntity(world), anyKey(random));
                case 5 -> world.insert(anyEntity(world), new Enemy(), anyKey(random));
                case 6 -> world.insert(anyEntity(world), new Armour(2));
                case 7 -> world.remove(anyEntity(world), type, Asleep.class);
                case 8 -> world.remove(anyEntity(world), Enemy.class);
                case 9 -> world.despawn(anyEntity(world));
                case 10 -> rewriter(world.query()).run();
                case 11 -> writeWhileMoving(world);
                case 12 -> world.trim();
                case 13 -> saved = Snapshot.take(app);
                case 14 -> {
                    app = random.nextBoolean() ? app : newApp();
                    saved.restoreInto(app);
                }
                default -> app.update();
            }
        }

        private void writeWhileMoving(World world) {
            Query query = world.query();
            Write<K> key = query.write(type);
            query.forEach(row -> {
                world.insert(row.entity(), random.nextBoolean() ? new Asleep() : new Enemy());
                key.set(row, anyKey(random));
            });
        }

        private Entity anyEntity(World world) {
            List<Entity> all = new ArrayList<>();
            world.query().forEach(row -> all.add(row.entity()));
            return all.isEmpty() ? world.spawn() : all.get(random.nextInt(all.size()));
        }

        private List<Entity> scan(Query query, Read<K> key, K wanted) {
            List<Entity> holders = new ArrayList<>();
            query.forEach(row -> {
                if (key.get(row).equals(wanted)) {
                    holders.add(row.entity());
                }
            });
            holders.sort(null);
            return holders;
        }

        private static Entity lowest(List<Entity> holders) {
            return holders.isEmpty() ? null : holders.get(0);
        }
    }
}
