package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.analysis.Measurements.FrameTime;
import dev.heddle.internal.profiler.report.AppProfile;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Waits;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfilerTest {
    private static final Stage SIDE = Stage.named("side");

    private final WorkClock clock = new WorkClock();

    private static Duration micros(long micros) {
        return Duration.ofNanos(micros * 1_000);
    }

    @EachThreadCount
    void measuresOnlyTheFramesThatBeginWhileItIsOn(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(UPDATE, "idle", doing(() -> {})));
        List<Long> heard = new ArrayList<>();
        Profiler profiler = app.profiler();
        profiler.addListener(frame -> heard.add(frame.number()));
        app.update();
        assertThat(profiler.isRunning()).isFalse();
        app.beginFrame(Duration.ZERO);
        Waits.onAnotherThread(profiler::start);
        app.endFrame();
        app.update();
        app.beginFrame(Duration.ZERO);
        profiler.stop();
        app.endFrame();
        app.update();
        profiler.start();
        app.update();

        assertThat(heard).containsExactly(3L, 4L, 6L);
        assertThat(profiler.profile().system("idle").runs()).isEqualTo(3);
    }

    @EachThreadCount
    void aProfileStaysAsItWasAndResetStartsAgain(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(UPDATE, "idle", doing(() -> {})));
        app.profiler().start();
        app.update();
        Profile first = app.profiler().profile();
        app.update();
        app.profiler().reset();
        app.update();
        app.update();
        app.update();

        assertThat(first.frames().runs()).isEqualTo(1);
        assertThat(app.profiler().profile().frames().runs()).isEqualTo(3);
    }

    @EachThreadCount
    void countsTheRowsOfEveryKindOfLoop(Apps apps) {
        Map<String, Consumer<Query>> loops = Map.of(
                "rows", query -> query.forEach(row -> {}),
                "parallel rows", query -> query.parallelForEach(row -> {}),
                "batches", query -> query.forEachBatch(batch -> {}),
                "parallel batches", query -> query.parallelForEachBatch(batch -> {}),
                "collect", query -> query.parallelCollect(Collectors.counting()),
                "iterator", query -> query.iterator().forEachRemaining(row -> {}));
        App app = apps.build(builder -> loops.forEach((name, loop) -> {
            builder.addSystem(UPDATE, name, system -> {
                Query query = system.query().with(Health.class);
                return () -> loop.accept(query);
            });
            builder.addSystem(UPDATE, "added " + name, system -> {
                Query query = system.query().added(Health.class);
                return () -> loop.accept(query);
            });
            builder.addSystem(UPDATE, "direct " + name, system -> {
                World world = system.world();
                return () -> loop.accept(world.query().with(Health.class));
            });
        }));
        Worlds.spawnNumbered(app.world(), 1_000);
        app.profiler().start();
        app.update();
        app.world().spawn(new Health(0), new Enemy());
        app.update();

        Profile profile = app.profiler().profile();
        for (String name : loops.keySet()) {
            assertThat(profile.system(name).rows()).as(name).isEqualTo(2_001);
            assertThat(profile.system("direct " + name).rows()).as(name).isEqualTo(2_001);
            assertThat(profile.system("added " + name).rows()).as(name).isEqualTo(1_001);
        }
        assertThat(profile.frames().rows()).isEqualTo(6 * 5_003);
    }

    @EachThreadCount
    void countsLoopsInsideAParallelLoop(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(UPDATE, "pairs", system -> {
            Query all = system.query();
            return () -> all.parallelForEach(row -> all.forEach(other -> {}));
        }));
        Worlds.spawnNumbered(app.world(), 300);

        assertThat(WorkClock.profile(app, 1).system("pairs").rows()).isEqualTo(300 + 300 * 300);
    }

    @EachThreadCount
    void countsRunsSkipsAndCommands(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(UPDATE, "even", system -> {
                    system.runIf(condition -> {
                        ReadResource<Time> time = condition.readResource(Time.class);
                        return () -> time.get().frame() % 2 == 0;
                    });
                    Query all = system.query().with(Health.class);
                    return () -> all.parallelForEach(row -> row.commands().trigger(new Ping(0)));
                })
                .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Enemy())))
                .addOnce(UPDATE, "once", system -> () -> true));
        Worlds.spawnNumbered(app.world(), 500);

        Profile profile = WorkClock.profile(app, 5);

        assertThat(profile.stage(UPDATE).parts())
                .extracting(Figures::name, Figures::runs, Figures::skips, Figures::commands)
                .containsExactly(tuple("even", 2L, 3L, 1_000L), tuple("spawn", 5L, 0L, 5L), tuple("once", 1L, 0L, 0L));
        assertThat(List.of(profile.frames(), profile.stage(UPDATE)))
                .extracting(Figures::runs, Figures::skips, Figures::commands)
                .containsOnly(tuple(5L, 3L, 1_005L));
    }

    @Test
    void timesEachSystemItsFlushItsStageAndTheFrame() {
        AtomicLong cost = new AtomicLong();
        Profile profile = WorkClock.profile(
                clock.builder()
                        .addSystem(UPDATE, "rising", doing(() -> clock.work(cost.incrementAndGet())))
                        .addSystem(UPDATE, "ping", recording(commands -> commands.trigger(new Ping(0))))
                        .addSystem(Stage.LAST, "steady", clock.serial(1_000))
                        .addObserver(Ping.class, "slow", system -> ping -> clock.work(7))
                        .build(),
                1_000);

        Figures rising = profile.system("rising");
        assertThat(rising.p50().toNanos()).isCloseTo(500_000, withinPercentage(2));
        assertThat(rising.p99().toNanos()).isCloseTo(990_000, withinPercentage(2));
        assertThat(rising.max()).isEqualTo(micros(1_000));
        assertThat(rising.total()).isEqualTo(micros(500_500));
        assertThat(rising.flushTime()).isZero();
        assertThat(profile.system("ping").total()).isZero();
        assertThat(profile.system("ping").flushTime()).isEqualTo(micros(7_000));
        assertThat(profile.stage(UPDATE).max()).isEqualTo(micros(1_007));
        assertThat(profile.frames().max()).isEqualTo(micros(2_007));
        assertThat(profile.utilisation()).containsExactly(1.0);
    }

    @Test
    void leavesOutWhatAHostDoesBetweenItsCalls() {
        try (App app = clock.builder()
                .addStageOnDemand(SIDE)
                .addSystem(SIDE, "aside", clock.serial(500))
                .addSystem(Stage.FIXED_UPDATE, "step", clock.serial(10))
                .build()) {
            app.profiler().start();
            app.beginFrame(Duration.ZERO);
            for (int step = 0; step < 3; step++) {
                clock.work(1_000);
                app.world().runStage(SIDE);
                app.runFixedStep(Duration.ofMillis(1));
            }
            app.endFrame();

            Profile profile = app.profiler().profile();
            assertThat(profile.frames().total()).isEqualTo(micros(30));
            assertThat(profile.system("step").runs()).isEqualTo(3);
            assertThat(profile.system("aside").runs()).isZero();
        }
    }

    @Test
    void aStageInsideASystemFlushOrDrainCountsOnce() {
        App app = clock.builder()
                .addStageOnDemand(SIDE)
                .addSystem(SIDE, "left", clock.serial(10_000))
                .addSystem(SIDE, "right", clock.serial(10_000))
                .addSystem(UPDATE, "direct", system -> {
                    World world = system.world();
                    return () -> world.runStage(SIDE);
                })
                .addSystem(UPDATE, "recorded", recording(commands -> commands.run(world -> world.runStage(SIDE))))
                .addObserver(Ping.class, "sent", system -> {
                    World world = system.world();
                    return ping -> world.runStage(SIDE);
                })
                .build();
        app.inbox().send(new Ping(0));

        Profile profile = WorkClock.profile(app, 1);

        assertThat(profile.frames().total()).isEqualTo(micros(60_000));
        assertThat(profile.stage(SIDE).runs()).isEqualTo(3);
        assertThat(profile.utilisation()).containsExactly(1.0);
        assertThat(profile.predictedSpeedUp(2)).isCloseTo(2, within(0.01));
    }

    @Test
    void aHelperIsBusyForTheSystemThatItRuns() {
        CyclicBarrier both = new CyclicBarrier(2);
        App app = clock.install(App.builder().threads(2).alwaysParallel())
                .addSystem(UPDATE, "on the driver", system -> {
                    system.onDriverThread();
                    return () -> {
                        Waits.meet(both);
                        Waits.meet(both);
                    };
                })
                .addSystem(UPDATE, "on the helper", doing(() -> {
                    Waits.meet(both);
                    clock.work(100);
                    Waits.meet(both);
                }))
                .addSystem(Stage.LAST, "alone", clock.serial(300))
                .build();

        assertThat(WorkClock.profile(app, 2).utilisation()).containsExactly(1.0, 0.25);
    }

    @EachThreadCount
    void notesTheInboxsDepthAndItsRefusalsWhileItIsOn(Apps apps) {
        App app = apps.build(builder -> builder.inboxCapacity(4));
        List<FrameRun> frames = new ArrayList<>();
        app.profiler().addListener(frames::add);
        app.inbox().sendNamed("before it is on", null);
        app.profiler().start();
        IntStream.range(0, 6).forEach(number -> app.inbox().send(new Ping(number)));
        app.inbox().sendNamed("unknown", null);
        app.update();
        app.inbox().send(new Ping(0));
        app.update();

        assertThat(frames)
                .extracting(FrameRun::inboxDepth, FrameRun::inboxRefusals)
                .containsExactly(tuple(4, 3L), tuple(1, 0L));
        assertThat(app.profiler().profile().maxInboxDepth()).isEqualTo(4);
        assertThat(app.profiler().profile().inboxRefusals()).isEqualTo(3);
    }

    @Test
    void aListenerGetsEachStageAndSystemUntilItIsRemoved() {
        List<FrameRun> frames = new ArrayList<>();
        FrameListener listener = frames::add;
        try (App app = clock.builder()
                .addSystem(UPDATE, "work", clock.serial(5))
                .addSystem(UPDATE, "never", system -> clock.serial(5).setUp(system.runIf(condition -> () -> false)))
                .addSystem(Stage.FIRST, "spawn", recording(commands -> commands.spawn(new Enemy())))
                .build()) {
            app.profiler().addListener(listener);
            app.profiler().start();
            app.update();
            app.profiler().removeListener(listener);
            app.update();
        }

        assertThat(frames).singleElement().extracting(Run::time, Run::commands).containsExactly(micros(5), 1L);
        assertThat(frames.get(0).parts()).extracting(Run::name).containsExactly("FIRST", "UPDATE");
        assertThat(frames.get(0).parts().get(1).parts())
                .extracting(Run::name, Run::time, Run::isSkipped)
                .containsExactly(tuple("work", micros(5), false), tuple("never", Duration.ZERO, true));
    }

    @EachThreadCount
    void aListenerThatThrowsIsLoggedAndHarmsNothing(Apps apps) {
        App app = apps.build(builder -> {});
        List<Long> heard = new ArrayList<>();
        app.profiler().addListener(frame -> app.update());
        app.profiler().addListener(frame -> heard.add(frame.number()));
        app.profiler().start();
        app.update();
        app.update();

        assertThat(heard).containsExactly(1L, 2L);
        assertThat(apps.warnings())
                .hasSize(2)
                .allSatisfy(warning -> assertThat(warning).contains("frame listener", "already being driven"));
    }

    @EachThreadCount
    void aFailedRunCountsAndItsDroppedCommandsDoNot(Apps apps) {
        App app = apps.build(builder -> builder.onFailure(failure -> {})
                .addSystem(UPDATE, "fails", recording(commands -> {
                    commands.spawn(new Health(1));
                    throw new IllegalStateException("planted");
                }))
                .addSystem(UPDATE, "works", recording(commands -> commands.spawn(new Enemy()))));

        Profile profile = WorkClock.profile(app, 2);

        assertThat(profile.stage(UPDATE).parts())
                .extracting(Figures::runs, Figures::commands)
                .containsExactly(tuple(2L, 0L), tuple(2L, 2L));
        assertThat(app.world().entityCount()).isEqualTo(2);
    }

    @EachThreadCount
    void aFrameThatStopsTheAppIsLeftOutAndTheProfileCanStillBeRead(Apps apps) {
        App app = apps.build(builder -> builder.addObserver(Ping.class, "fails", system -> ping -> {
                    throw new IllegalStateException("planted");
                })
                .addSystem(UPDATE, "ping", system -> {
                    Commands commands = system.commands();
                    ReadResource<Time> time = system.readResource(Time.class);
                    return () -> commands.trigger(time.get().frame() == 2 ? new Ping(0) : new Score(0));
                })
                .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Enemy()))));
        app.profiler().start();
        app.update();

        assertThat(failureOf(app::update)).hasMessageContaining("fails");
        assertThat(app.profiler().profile().frames().runs()).isEqualTo(1);
        assertThat(app.world().entityCount()).isEqualTo(1);
    }

    @EachThreadCount
    void anotherThreadMaySwitchResetAndReadWhileFramesRun(Apps apps) {
        App app = apps.build(builder ->
                builder.addSystem(UPDATE, "loop", clock.parallel(0)).addSystem(UPDATE, "idle", doing(() -> {})));
        Worlds.spawnNumbered(app.world(), 200);
        app.profiler().start();
        Future<?> driving = Waits.inBackground(() -> IntStream.range(0, 2_000).forEach(frame -> app.update()));
        int round = 0;
        do {
            Profile profile = app.profiler().profile();
            assertThat(profile.system("idle").runs()).isEqualTo(profile.frames().runs());
            assertThat(profile.system("loop").rows())
                    .isEqualTo(200 * profile.frames().runs());
            List.<Runnable>of(app.profiler()::stop, app.profiler()::start, app.profiler()::reset, () -> {})
                    .get(round++ % 4)
                    .run();
        } while (!driving.isDone());
        Waits.resultOf(driving);
    }

    @Test
    void keepsFewFramesHoweverManyItMeasures() {
        AtomicLong cost = new AtomicLong(1_000_000);
        Profile profile = WorkClock.profile(
                clock.builder()
                        .addSystem(UPDATE, "falling", doing(() -> clock.work(cost.decrementAndGet())))
                        .build(),
                10_000);

        Measurements measured = ((AppProfile) profile).measured();
        assertThat(measured.kept()).hasSize(121);
        assertThat(measured.slowestFrame().orElseThrow().number()).isEqualTo(1);
        assertThat(measured.times())
                .hasSize(2_000)
                .last()
                .extracting(FrameTime::number)
                .isEqualTo(10_000L);
    }

    @Test
    void aFrameOfEndlessStepsIsCountedWholeAndKeptInPart() {
        try (App app = clock.builder()
                .addSystem(Stage.FIXED_UPDATE, "step", clock.serial(1))
                .build()) {
            app.profiler().start();
            for (int frame = 0; frame < 4; frame++) {
                IntStream.range(0, 30_000).forEach(step -> app.runFixedStep(Duration.ZERO));
                app.endFrame();
            }

            Profile profile = app.profiler().profile();
            assertThat(profile.system("step").runs()).isEqualTo(120_000);
            assertThat(((AppProfile) profile).measured().kept()).hasSize(3).allSatisfy(frame -> {
                assertThat(frame.isWhole()).isFalse();
                assertThat(frame.parts()).hasSize(25_000);
            });
        }
    }

    @Test
    void aProfileOfNoFramesIsEmptyAndSaysHowToFillIt() {
        Profile profile = WorkClock.profile(
                clock.builder().addSystem(UPDATE, "idle", clock.serial(1)).build(), 0);

        assertThat(profile.system("idle").p99()).isZero();
        assertThat(profile.predictedSpeedUp(8)).isEqualTo(1);
        assertThat(profile.bottlenecks(8)).isEmpty();
        assertThat(profile.criticalPath(UPDATE)).isEmpty();
        assertThat(profile.utilisation()).containsExactly(0.0);
        assertThat(profile.toText()).contains("profiler().start()");
    }

    @Test
    void refusesWhatTheAppDoesNotHave() {
        Profile profile = WorkClock.profile(
                clock.builder().addSystem(UPDATE, "steer", clock.serial(1)).build(), 1);

        assertIllegalArgument(() -> profile.system("stear"), "'stear'", "Did you mean 'steer'");
        assertIllegalArgument(() -> profile.stage(Stage.LAST), "LAST", "[UPDATE]");
        assertIllegalArgument(() -> profile.predictedSpeedUp(0), "cores", "0");
        assertIllegalArgument(() -> profile.bottlenecks(-1), "cores", "-1");
    }
}
