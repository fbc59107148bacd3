package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import dev.heddle.support.Waits;
import dev.heddle.time.Time;
import java.nio.FloatBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FeaturesTogetherTest {
    @EachThreadCount
    void anObserverHearsOfAnAdditionBeforeTheRemovalThatAnEarlierObserverCauses(Apps apps) {
        List<String> log = new ArrayList<>();
        World world = apps.build(builder -> builder.onAdded(Health.class, "kill", system -> {
                            World direct = system.world();
                            return added -> direct.despawn(added.entity());
                        })
                        .onAdded(Armour.class, "index", system -> added -> log.add("added"))
                        .onRemoved(Armour.class, "unindex", system -> removed -> log.add("removed")))
                .world();
        world.spawnBatch(2, index -> new Health(1), index -> new Armour(1));
        assertThat(log).containsExactly("added", "removed", "added", "removed");
    }

    @EachThreadCount
    void anExclusiveSystemSeesItsObserversWritesButNotItsOwn(Apps apps) {
        List<List<Integer>> seen = new ArrayList<>();
        App app = apps.build(builder -> builder.addObserver(Ping.class, "touch the armoured", system -> {
                    Query armoured = system.query().with(Armour.class);
                    Write<Health> health = armoured.write(Health.class);
                    return ping -> armoured.forEach(health::markChanged);
                })
                .addSystem(Stage.UPDATE, "exclusive", system -> {
                    World world = system.world();
                    Query changed = system.query().changed(Health.class);
                    Read<Health> health = changed.read(Health.class);
                    Query plain = system.query().without(Armour.class);
                    Write<Health> own = plain.write(Health.class);
                    return () -> {
                        List<Integer> values = new ArrayList<>();
                        changed.forEach(row -> values.add(health.get(row).value()));
                        seen.add(values);
                        world.trigger(new Ping(0));
                        plain.forEach(own::markChanged);
                        world.trigger(new Ping(1));
                    };
                }));
        app.world().spawn(new Health(1));
        app.world().spawn(new Health(2), new Armour(0));
        app.update();
        app.update();
        assertThat(seen).containsExactly(List.of(1, 2), List.of(2));
    }

    @EachThreadCount
    void aCascadePastItsLimitAppliesNoMoreOfItsCommands(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        World world = apps.build(builder -> builder.cascadeLimit(10)
                        .onFailure(failures::add)
                        .addObserver(Ping.class, "echo", Systems.observing((ping, commands) -> {
                            commands.trigger(ping);
                            commands.spawn(new Health(0));
                        })))
                .world();
        world.trigger(new Ping(0));
        assertThat(failures).hasSize(1);
        assertThat(world.entityCount()).isZero();
    }

    @EachThreadCount
    void aReaderAtEitherEdgeOfTheStepMissesNothingInFramesWithoutOne(Apps apps) {
        for (Stage edge : List.of(Stage.BEFORE_FIXED_STEP, Stage.AFTER_FIXED_STEP)) {
            List<Ping> read = new ArrayList<>();
            App app = apps.build(builder -> builder.fixedStep(Duration.ofMillis(16))
                    .addSystem(Stage.PRE_UPDATE, "write", system -> {
                        MessageWriter<Ping> pings = system.writeMessages(Ping.class);
                        return () -> pings.write(new Ping(0));
                    })
                    .addSystem(edge, "read", system -> {
                        MessageReader<Ping> pings = system.readMessages(Ping.class);
                        return () -> pings.forEach(read::add);
                    }));
            IntStream.range(0, 100).forEach(frame -> app.advance(Duration.ofMillis(4)));
            assertThat(read).hasSize(100);
        }
    }

    @EachThreadCount
    void noTimePassesInTheFinalLastStage(Apps apps) {
        List<Duration> deltas = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(
                Stage.LAST, "note", Systems.withResource(Time.class, time -> deltas.add(time.delta()))));
        app.advance(Duration.ofMillis(5));
        app.close();
        assertThat(deltas).containsExactly(Duration.ofMillis(5), Duration.ZERO);
    }

    @EachThreadCount
    void aLoopSlowerThanTheCatchUpCapStillStepsEachFrameAndKeepsOtherThreadsOut(Apps apps) {
        Duration second = Duration.ofSeconds(1);
        AtomicLong clock = new AtomicLong();
        CountDownLatch stepped = new CountDownLatch(1);
        List<String> lastStageThreads = new CopyOnWriteArrayList<>();
        App app = apps.build(builder -> builder.fixedStep(second)
                .clock(clock::get)
                .addSystem(Stage.FIXED_UPDATE, "step", Systems.doing(stepped::countDown))
                .addSystem(Stage.LAST, "last", system -> {
                    system.onDriverThread();
                    return () -> lastStageThreads.add(Thread.currentThread().getName());
                }));
        CompletableFuture<Void> ended = ServerLoop.of(app, second).start();
        Waits.await(stepped);
        assertIllegalState(app.world()::entityCount, "inbox.call");
        app.close();
        ended.join();
        assertThat(lastStageThreads).containsExactly("heddle-loop", "heddle-loop");
    }

    @EachThreadCount
    void anErrorAfterACaughtParallelFailureStillStopsTheApp(Apps apps) {
        App app = apps.build(builder -> builder.onFailure(failure -> {}).addSystem(Stage.UPDATE, "both", system -> {
            Query all = system.query();
            return () -> {
                assertIllegalState(
                        () -> all.parallelForEach(row -> {
                            throw new IllegalStateException("row");
                        }),
                        "row");
                throw new LinkageError("grave");
            };
        }));
        app.world().spawn(new Health(1));
        assertThat(failureOf(app::update)).hasCauseInstanceOf(LinkageError.class);
    }

    @EachThreadCount
    void blockedContinuationsDoNotHoldUpOtherFutures(Apps apps) {
        App app = apps.build(builder -> {});
        CountDownLatch release = new CountDownLatch(1);
        int blocked = Runtime.getRuntime().availableProcessors() + 8;
        CountDownLatch allBlocked = new CountDownLatch(blocked);
        List<CompletableFuture<Void>> continuations = IntStream.range(0, blocked)
                .mapToObj(call -> app.inbox().call(World::entityCount).thenRun(() -> {
                    allBlocked.countDown();
                    Waits.await(release);
                }))
                .toList();
        app.update();
        try {
            Waits.await(allBlocked);
        } finally {
            release.countDown();
        }
        assertThat(continuations).allSatisfy(done -> assertThat(done).succeedsWithin(Duration.ofMinutes(1)));
    }

    @EachThreadCount
    void anotherEntitysChildrenCannotBeInserted(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        World world = apps.build(builder -> builder.onFailure(failures::add).addPlugin(Hierarchy.plugin()))
                .world();
        Entity first = world.spawn();
        Entity second = world.spawn();
        Entity childless = world.spawn();
        world.spawn(new Parent(first));
        Entity child = world.spawn(new Parent(second));
        world.insert(second, world.get(first, Children.class));
        world.insert(childless, world.get(first, Children.class));
        assertThat(failures)
                .hasSize(2)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("Children of " + first));
        assertThat(Hierarchy.childrenOf(world, second)).containsExactly(child);
        assertThat(Hierarchy.childrenOf(world, childless)).isEmpty();
    }

    @Test
    void lifecycleEventsCannotBeObservedAsPlainEvents() {
        assertIllegalArgument(() -> App.builder().addObserver(Added.class, "any", system -> added -> {}), "onAdded");
    }

    @SuppressWarnings({"serial", "UnusedVariable"}) // Only the checksum reads the field.
    private static final class Labelled extends ArrayList<Score> {
        final int label;

        Labelled(int label) {
            this.label = label;
        }
    }

    @Test
    void theChecksumSeesIntoEntriesBuffersAndSubclassesOfCollections() {
        List<IntFunction<Object>> kinds = List.of(
                Labelled::new, value -> Map.entry("key", value), value -> FloatBuffer.wrap(new float[] {value}));
        try (Apps apps = new Apps(1)) {
            for (IntFunction<Object> kind : kinds) {
                List<Long> checksums = Stream.of(1, 1, 2)
                        .map(value -> Snapshot.checksum(
                                apps.build(builder -> builder.addResource(Object.class, kind.apply(value)))
                                        .world()))
                        .toList();
                assertThat(checksums.get(0)).isEqualTo(checksums.get(1)).isNotEqualTo(checksums.get(2));
            }
        }
    }
}
