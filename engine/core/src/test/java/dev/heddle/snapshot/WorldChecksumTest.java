package dev.heddle.snapshot;

import static dev.heddle.snapshot.Checksums.ofComponent;
import static dev.heddle.snapshot.Checksums.ofResource;
import static dev.heddle.snapshot.Checksums.ofWorld;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.Checksums.Holder;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.TimeSettings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldChecksumTest {
    record Health(int points) {}

    record Armour(int points) {}

    record Asleep() {}

    record Awake() {}

    @Test
    void dependsOnWhichEntitiesExistAndOnTheirGenerations() {
        long reborn = ofWorld(world -> {
            world.despawn(world.spawn());
            world.spawn();
        });

        assertThat(List.of(ofWorld(world -> {}), ofWorld(world -> world.spawn()), reborn))
                .doesNotHaveDuplicates();
    }

    @Test
    void dependsOnWhichEntityHasWhichValue() {
        assertThat(ofWorld(world -> world.spawnBatch(2, index -> new Health(index))))
                .isNotEqualTo(ofWorld(world -> world.spawnBatch(2, index -> new Health(1 - index))));
    }

    @Test
    void dependsOnTypeNames() {
        assertThat(List.of(
                        ofComponent(new Health(1)),
                        ofComponent(new Armour(1)),
                        ofResource(new Health(1)),
                        ofResource(new Armour(1)),
                        ofComponent(new Asleep()),
                        ofComponent(new Awake())))
                .doesNotHaveDuplicates();
    }

    @Test
    void ignoresTheOrderOfIteration() {
        long reordered = ofWorld(world -> {
            Entity first = world.spawnBatch(3, Health::new).get(0);
            world.insert(first, new Asleep());
            world.remove(first, Asleep.class);
        });

        assertThat(reordered).isEqualTo(ofWorld(world -> world.spawnBatch(3, Health::new)));
    }

    @Test
    void ignoresTimeAndRemovedResources() {
        try (App app = App.builder().threads(1).build()) {
            long before = Snapshot.checksum(app.world());
            app.world().insertResource(new Health(1));
            app.advance(Duration.ofMillis(50));
            app.world().removeResource(Health.class);

            assertThat(Snapshot.checksum(app.world())).isEqualTo(before);
        }
    }

    @Test
    void isTheSameInEveryProcessAndOnEveryJdk() {
        long checksum = ofWorld(world -> {
            Entity first = world.spawn(new Health(3), new Asleep());
            Runnable lambda = () -> {};
            world.spawn(new Holder(List.of(
                    first,
                    0.1f,
                    Double.parseDouble("2e23"),
                    "text",
                    'c',
                    Thread.State.NEW,
                    String.class,
                    new int[] {1, 2},
                    new Object(),
                    lambda)));
            world.insertResource(new Holder(Map.of(
                    "set",
                    Set.of(1L, 2L, 3L),
                    "random",
                    new Random(1),
                    "values",
                    List.of(Optional.of(true), new BigDecimal("1.50"), Duration.ofMillis(5)))));
        });

        assertThat(checksum).isEqualTo(3180025654237704623L);
    }

    @Test
    void partsListEachEntityWithItsComponentsAndThenTheResourcesByName() {
        try (App app = App.builder()
                .threads(1)
                .addResource(new Health(9))
                .addResource(new Awake())
                .build()) {
            Entity knight = app.world().spawn(new Health(1), new Armour(2));
            Entity bare = app.world().spawn(new Asleep());

            assertThat(Snapshot.checksumParts(app.world()))
                    .extracting(Snapshot.Part::entity, Snapshot.Part::type)
                    .containsExactly(
                            tuple(knight, Entity.class),
                            tuple(knight, Armour.class),
                            tuple(knight, Health.class),
                            tuple(bare, Entity.class),
                            tuple(bare, Asleep.class),
                            tuple(null, Awake.class),
                            tuple(null, Health.class),
                            tuple(null, TimeSettings.class));
        }
    }

    @Test
    void aChangeShowsInItsOwnPartAlone() {
        try (App app = App.builder().threads(1).build()) {
            World world = app.world();
            Entity changed = world.spawnBatch(3, Health::new, Armour::new).get(1);
            List<Snapshot.Part> before = Snapshot.checksumParts(world);

            world.insert(changed, new Health(50));

            assertThat(Snapshot.checksumParts(world))
                    .filteredOn(part -> !before.contains(part))
                    .extracting(Snapshot.Part::entity, Snapshot.Part::type)
                    .containsExactly(tuple(changed, Health.class));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void isRefusedWhileAnOrdinarySystemRuns(int threads) {
        AtomicReference<App> self = new AtomicReference<>();
        try (App app = App.builder()
                .threads(threads)
                .alwaysParallel()
                .addSystem(
                        Stage.UPDATE,
                        "peek",
                        system -> () -> Snapshot.checksum(self.get().world()))
                .addSystem(Stage.UPDATE, "idle", system -> () -> {})
                .build()) {
            self.set(app);

            assertThatThrownBy(app::update)
                    .hasMessageContaining("'peek'")
                    .cause()
                    .isInstanceOf(IllegalStateException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void worksInAnExclusiveSystemButNotInItsParallelLoop(int threads) {
        List<Snapshot.Part> seen = new ArrayList<>();
        try (App app = App.builder()
                .threads(threads)
                .alwaysParallel()
                .addSystem(Stage.UPDATE, "inspect", system -> {
                    World world = system.world();
                    return () -> {
                        seen.addAll(Snapshot.checksumParts(world));
                        world.query().parallelForEach(row -> Snapshot.checksumParts(world));
                    };
                })
                .build()) {
            app.world().spawn(new Health(1));

            assertThatThrownBy(app::update).cause().isInstanceOf(IllegalStateException.class);
            assertThat(seen).isEqualTo(Snapshot.checksumParts(app.world()));
        }
    }

    private record Cached(int value, StringBuilder cache) {}

    @EachThreadCount
    void aTransientTypeIsLeftOutInsideOthersToo(Apps apps) {
        App app = apps.build(builder -> builder.snapshotRules(rules -> rules.declareTransient(StringBuilder.class))
                .addResource(new Cached(1, new StringBuilder("a"))));
        app.world().spawn(new Cached(2, new StringBuilder("b")));
        long before = Snapshot.checksum(app.world());

        Snapshot.take(app).restoreInto(app);

        assertThat(app.world().resource(Cached.class).cache()).isNull();
        assertThat(Snapshot.checksum(app.world())).isEqualTo(before);
    }
}
