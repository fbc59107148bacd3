package dev.heddle.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Commands;
import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspect.Inspect;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.SnapshotBytes;
import dev.heddle.support.Systems;
import dev.heddle.time.Time;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What agent-based models need of the core: steps, shuffled turns, streams of random numbers, and branches. */
class SimulationTest {
    @EachThreadCount
    void stepRunsExactlySoManyStepsWhateverTheSpeedAndCapAndIsReplayed(Apps apps) throws IOException {
        Plugin days = builder -> builder.fixedStep(Duration.ofDays(1)).catchUpCap(Duration.ofMillis(1));
        App app = apps.build(days);
        app.setSpeed(0.3);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Recording recording = Recording.start(app, log, 1)) {
            assertThat(app.step(5)).isEqualTo(5);
            assertThat(recording.gaps()).isEmpty();
        }
        Time time = app.world().resource(Time.class);
        assertThat(List.of(time.steps(), time.frame())).containsOnly(5L);
        assertThat(List.of(time.fixedElapsed(), time.virtualElapsed())).containsOnly(Duration.ofDays(5));
        try (Replay replay = Replay.open(apps.build(days), new ByteArrayInputStream(log.toByteArray()))) {
            assertThat(replay.runToEnd()).isTrue();
        }
    }

    @EachThreadCount
    void stepStopsWhenTheAppCloses(Apps apps) {
        assertThat(apps.build(builder ->
                                builder.addSystem(Stage.FIXED_UPDATE, "stop", Systems.recording(Commands::closeApp)))
                        .step(100))
                .isOne();
    }

    @EachThreadCount
    void everyOrderOfAShuffledLoopIsEquallyLikely(Apps apps) {
        Map<List<Integer>, Integer> orders = new HashMap<>();
        apps.run(
                world -> {
                    world.spawnBatch(2, Health::new);
                    world.spawn(new Health(2), new Enemy());
                },
                system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    RandomGenerator random = system.random();
                    return () -> IntStream.range(0, 6_000).forEach(round -> {
                        List<Integer> order = new ArrayList<>();
                        query.forEachShuffled(
                                random, row -> order.add(health.get(row).value()));
                        orders.merge(order, 1, Integer::sum);
                    });
                });
        assertThat(orders)
                .hasSize(6)
                .allSatisfy((order, count) -> assertThat(count).isBetween(900, 1_100));
    }

    @EachThreadCount
    void aShuffledLoopLeavesOutTheDeadAndTheNewborn(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> all = world.spawnBatch(100, Health::new);
        List<Entity> changed = new ArrayList<>();
        Query query = world.query();
        Read<Health> health = query.read(Health.class);
        world.watch(
                List.of(),
                bits -> changed.add(Entity.fromBits(bits)),
                () -> query.forEachShuffled(world.random("order"), row -> {
                    world.despawn(all.get(health.get(row).value() ^ 1));
                    world.spawn(new Health(-1));
                }));
        world.spawn();
        assertThat(all).filteredOn(world::isAlive).hasSize(50);
        assertThat(changed).hasSize(100).doesNotHaveDuplicates();
    }

    @EachThreadCount
    void aWatcherHearsOfCommandsThatWouldBeAppliedInBulk(Apps apps) {
        World world = apps.emptyWorld();
        List<Entity> all = world.spawnBatch(500, Health::new);
        List<Entity> changed = new ArrayList<>();
        world.watch(
                List.of(),
                bits -> changed.add(Entity.fromBits(bits)),
                () -> world.query().forEach(row -> row.commands().insert(row.entity(), new Enemy())));
        assertThat(changed).isEqualTo(all);
    }

    private static Map<Entity, List<Long>> draws(Apps apps, boolean alsoFromOther) {
        Map<Entity, List<Long>> draws = new ConcurrentHashMap<>();
        apps.run(world -> world.spawnBatch(3_000, Health::new), system -> {
            Query query = system.query();
            RandomStream luck = system.randomStream("luck");
            RandomStream other = system.randomStream("other");
            return () -> {
                query.parallelForEach(row -> draws.put(
                        row.entity(),
                        new ArrayList<>(
                                List.of(row.random().nextLong(), luck.of(row).nextLong()))));
                query.parallelForEach(row -> IntStream.range(0, alsoFromOther ? 3 : 0)
                        .forEach(draw -> other.of(row).nextLong()));
                draws.forEach((entity, own) -> Stream.of(query.get(entity), query.get(entity))
                        .forEach(row -> own.add(luck.of(row).nextLong())));
            };
        });
        return draws;
    }

    @EachThreadCount
    void aStreamGoesOnThroughLoopsAndLookupsAndIgnoresOtherStreams(Apps apps) {
        Map<Entity, List<Long>> draws = draws(apps, false);
        assertThat(draws.values().stream().flatMap(List::stream).distinct().count())
                .isEqualTo(12_000);
        try (Apps alone = new Apps(1)) {
            assertThat(draws(alone, true)).isEqualTo(draws);
        }
    }

    @EachThreadCount
    void aPairsDrawIsTheSameFromBothSidesAndNewInEachRun(Apps apps) {
        Set<Double> draws = ConcurrentHashMap.newKeySet();
        App app = apps.build(builder -> builder.addSystem(Stage.FIXED_UPDATE, "meet", system -> {
            Query query = system.query();
            RandomStream contact = system.randomStream("contact");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> system.randomStream("contact"))
                    .withMessageContaining("twice");
            return () -> query.parallelForEach(row -> query.forEach(other -> {
                draws.add(contact.drawFor(row.entity(), other.entity()));
                assertThatIllegalStateException()
                        .isThrownBy(() -> contact.of(other))
                        .withMessageContaining("drawFor");
            }));
        }));
        app.world().spawnBatch(20, Health::new);
        app.step(2);
        assertThat(draws).hasSize(2 * 210);
        assertThat(draws.stream().mapToDouble(draw -> draw).average().orElseThrow())
                .isCloseTo(0.5, within(0.05));
    }

    @EachThreadCount
    void theWorldsGeneratorFollowsTheSeedAndGoesOnAfterARestore(Apps apps) throws IOException {
        App app = apps.build(builder -> builder.seed(1));
        long first = app.world().random("set-up").nextLong();
        App restored = apps.build(builder -> builder.seed(2));
        assertThat(restored.world().random("set-up").nextLong()).isNotEqualTo(first);
        SnapshotBytes.carry(app, restored);
        assertThat(restored.world().random("set-up").nextLong())
                .isNotEqualTo(first)
                .isEqualTo(app.world().random("set-up").nextLong());
    }

    @EachThreadCount
    void aBranchKeepsItsOwnSeedAndChosenResources(Apps apps) {
        BiFunction<Integer, Integer, App> model = (seed, score) -> apps.build(builder -> builder.seed(seed)
                .addResource(new Score(score))
                .addResource(new Name("of " + seed))
                .addSystem(Stage.FIXED_UPDATE, "spawn", system -> {
                    Commands commands = system.commands();
                    RandomGenerator random = system.random();
                    return () -> commands.spawn(new Health(random.nextInt()));
                }));
        App warm = model.apply(0, 0);
        warm.step(3);
        Snapshot snapshot = Snapshot.take(warm);
        List<Long> futures = new ArrayList<>();
        for (int seed : List.of(1, 2, 1)) {
            App branch = model.apply(seed, 7);
            assertThat(snapshot.branchInto(branch, Score.class)).isEmpty();
            branch.step(1);
            assertThat(Inspect.resources(branch.world()).values()).contains(new Score(7), new Name("of 0"));
            assertThat(branch.world().entityCount()).isEqualTo(4);
            futures.add(Snapshot.checksum(branch.world()));
        }
        assertThat(futures.get(0)).isEqualTo(futures.get(2)).isNotEqualTo(futures.get(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> snapshot.branchInto(warm, Ping.class))
                .withMessageContainingAll("Ping", "addResource");
    }

    @EachThreadCount
    void aHandleFindsByEntityAndReadsAndCopiesBatches(Apps apps) {
        World world = apps.build(builder -> builder.addSparse(Name.class)).world();
        List<Entity> all = world.spawnBatch(3, Health::new, number -> new Name(number == 1 ? null : "n" + number));
        Entity enemy = world.spawn(new Health(9), new Name("enemy"), new Enemy());
        Query query = world.query().without(Enemy.class);
        Read<Name> name = query.readOptional(Name.class);
        ComponentArray<Name> reversed = name.newArray();
        reversed.resize(0, 3);
        query.forEachBatch(batch -> {
            name.copy(batch, reversed, new int[] {-1, 2, 1, 0}, 1);
            assertThat(name.at(batch, 2)).isEqualTo(new Name("n2"));
            assertThatThrownBy(() -> name.at(batch, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        });
        assertThat(IntStream.range(0, 3).mapToObj(reversed::get))
                .containsExactly(new Name("n2"), new Name(null), new Name("n0"));
        world.remove(all.get(1), Name.class);
        world.despawn(all.get(2));
        assertThat(Stream.of(all.get(0), all.get(1), all.get(2), enemy).map(name::find))
                .containsExactly(new Name("n0"), null, null, null);
    }

    @EachThreadCount
    void aWatcherHearsOfWritesToItsTypes(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Health(1), new Score(1));
        Query query = world.query();
        Write<Health> health = query.write(Health.class);
        Write<Score> score = query.write(Score.class);
        List<Long> changed = new ArrayList<>();
        Runnable writing = () -> query.forEach(row -> {
            health.set(row, health.get(row));
            score.set(row, score.get(row));
        });
        world.watch(List.of(Health.class), changed::add, writing);
        writing.run();
        assertThat(changed).containsExactly(entity.bits());
    }
}
