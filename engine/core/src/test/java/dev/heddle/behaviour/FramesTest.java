package dev.heddle.behaviour;

import static dev.heddle.Stage.AFTER_FIXED_STEP;
import static dev.heddle.Stage.BEFORE_FIXED_STEP;
import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.FIXED_FIRST;
import static dev.heddle.Stage.FIXED_LAST;
import static dev.heddle.Stage.FIXED_POST_UPDATE;
import static dev.heddle.Stage.FIXED_PRE_UPDATE;
import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.STATE_TRANSITION;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.withResource;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

class FramesTest {
    private static final List<Stage> PREFIX = List.of(FIRST, PRE_UPDATE, STATE_TRANSITION);
    private static final List<Stage> STEP = List.of(
            BEFORE_FIXED_STEP,
            FIXED_FIRST,
            FIXED_PRE_UPDATE,
            FIXED_UPDATE,
            FIXED_POST_UPDATE,
            FIXED_LAST,
            AFTER_FIXED_STEP);
    private static final List<Stage> SUFFIX = List.of(UPDATE, POST_UPDATE, LAST);
    private static final Stage X = Stage.named("X");
    private static final Stage Y = Stage.named("Y");

    private final List<Stage> log = new ArrayList<>();

    private static List<Stage> frames(int... stepCounts) {
        List<Stage> stages = new ArrayList<>();
        for (int steps : stepCounts) {
            stages.addAll(PREFIX);
            Collections.nCopies(steps, STEP).forEach(stages::addAll);
            stages.addAll(SUFFIX);
        }
        return stages;
    }

    private App logging(Apps apps, List<Stage> stages, Plugin more) {
        log.clear();
        return apps.build(b -> {
            b.fixedStep(ofMillis(10)).addPlugin(more);
            stages.forEach(stage -> b.addSystem(stage, stage.name(), doing(() -> log.add(stage))));
        });
    }

    private App loggingAll(Apps apps) {
        return logging(apps, frames(1), b -> {});
    }

    @EachThreadCount
    void aWholeFrameIsThePrefixItsStepsAndTheSuffix(Apps apps) {
        App app = loggingAll(apps);
        app.advance(ofMillis(30));
        app.update();
        assertThat(log).isEqualTo(frames(3, 0));
    }

    @EachThreadCount
    void aHostChoosesHowManyStepsEachFrameHas(Apps apps) {
        App app = loggingAll(apps);
        for (int steps : List.of(0, 1, 3, 0)) {
            app.beginFrame(ofMillis(100));
            for (int step = 0; step < steps; step++) {
                app.runFixedStep(ofMillis(1));
            }
            app.endFrame();
        }
        assertThat(log).isEqualTo(frames(0, 1, 3, 0));
    }

    @EachThreadCount
    void aStepOrAnEndBeginsAFrameByTheClock(Apps apps) {
        AtomicLong clock = new AtomicLong();
        App app = logging(apps, frames(1), b -> b.clock(clock::get));
        app.runFixedStep(ofMillis(1));
        app.runFixedStep(ofMillis(1));
        app.endFrame();
        clock.set(ofMillis(70).toNanos());
        app.endFrame();
        assertThat(log).isEqualTo(frames(2, 0));
        assertThat(app.world().resource(Time.class).realDelta()).isEqualTo(ofMillis(70));
    }

    @EachThreadCount
    void anOpenFrameRefusesAnotherAndCanStillBeEnded(Apps apps) {
        App app = loggingAll(apps);
        app.beginFrame(ZERO);
        assertIllegalState(app::update, "endFrame()");
        assertIllegalState(() -> app.advance(ZERO), "endFrame()");
        assertIllegalState(() -> app.beginFrame(ZERO), "endFrame()");
        app.endFrame();
        assertThat(log).isEqualTo(frames(0));
    }

    @EachThreadCount
    void startupAndItsNeighboursRunOnceWhicheverCallComesFirst(Apps apps) {
        for (Consumer<App> first : List.<Consumer<App>>of(
                App::update,
                App::endFrame,
                app -> app.advance(ZERO),
                app -> app.beginFrame(ZERO),
                app -> app.runFixedStep(ZERO))) {
            App app = logging(
                    apps,
                    List.of(STARTUP, X, Y, FIRST),
                    b -> b.addStageBefore(STARTUP, X).addStageAfter(STARTUP, Y));
            first.accept(app);
            app.start();
            assertThat(log).containsExactly(X, STARTUP, Y, FIRST);
        }
    }

    @EachThreadCount
    void startupCanRunWithoutAFrame(Apps apps) {
        App app = logging(apps, List.of(STARTUP, FIRST), b -> {});
        app.start();
        assertThat(log).containsExactly(STARTUP);
        app.update();
        assertThat(log).containsExactly(STARTUP, FIRST);
    }

    @EachThreadCount
    void eachStepSeesTheCommandsOfTheOneBefore(Apps apps) {
        List<Integer> counts = new ArrayList<>();
        SystemFactory countAndSpawn = system -> {
            Query query = system.query();
            Commands commands = system.commands();
            return () -> {
                commands.spawn();
                counts.add(query.count());
            };
        };
        apps.build(b -> b.fixedStep(ofMillis(10))
                        .addSystem(FIXED_UPDATE, "step", countAndSpawn)
                        .addSystem(UPDATE, "frame", countAndSpawn))
                .advance(ofMillis(30));
        assertThat(counts).containsExactly(0, 1, 2, 3);
    }

    @EachThreadCount
    void theSuffixSeesWhatTheHostDidBetweenSteps(Apps apps) {
        List<Integer> scores = new ArrayList<>();
        SystemFactory look = withResource(Score.class, score -> scores.add(score.value()));
        App app = apps.build(b ->
                b.addResource(new Score(0)).addSystem(PRE_UPDATE, "early", look).addSystem(UPDATE, "late", look));
        app.beginFrame(ZERO);
        for (int step = 1; step <= 3; step++) {
            app.runFixedStep(ofMillis(1));
            app.world().insertResource(new Score(step));
        }
        app.endFrame();
        assertThat(scores).containsExactly(0, 3);
    }

    @EachThreadCount
    void anInsertedStageRunsAsOftenAsItsAnchor(Apps apps) {
        for (Stage anchor : List.of(PRE_UPDATE, STATE_TRANSITION)) {
            logging(
                            apps,
                            List.of(X, Y, BEFORE_FIXED_STEP, UPDATE, POST_UPDATE),
                            b -> b.addStageAfter(anchor, X).addStageAfter(UPDATE, Y))
                    .advance(ofMillis(30));
            assertThat(log)
                    .containsExactly(
                            X, BEFORE_FIXED_STEP, BEFORE_FIXED_STEP, BEFORE_FIXED_STEP, UPDATE, Y, POST_UPDATE);
        }
        logging(
                        apps,
                        List.of(X),
                        b -> b.addStageAfter(FIXED_LAST, X)
                                .addSystem(
                                        X,
                                        "delta",
                                        withResource(
                                                Time.class,
                                                time -> assertThat(time.delta()).isEqualTo(ofMillis(10)))))
                .advance(ofMillis(30));
        assertThat(log).containsExactly(X, X, X);
    }

    @EachThreadCount
    void theLatestInsertedStageIsNearestToItsAnchor(Apps apps) {
        logging(apps, List.of(X, Y, UPDATE), b -> b.addStageAfter(UPDATE, X).addStageAfter(UPDATE, Y))
                .update();
        assertThat(log).containsExactly(UPDATE, Y, X);
        logging(apps, List.of(X, Y, UPDATE), b -> b.addStageBefore(UPDATE, X).addStageBefore(UPDATE, Y))
                .update();
        assertThat(log).containsExactly(X, Y, UPDATE);
    }

    @EachThreadCount
    void aStageWithoutOnePlaceFailsTheBuild(Apps apps) {
        assertIllegalState(
                () -> apps.build(b -> b.addStageAfter(Stage.named("FIXED_LOOP"), X)),
                "FIXED_LOOP",
                "BEFORE_FIXED_STEP",
                "AFTER_FIXED_STEP",
                "POST_UPDATE");
        assertIllegalState(
                () -> apps.build(b -> b.addSystem(Stage.named("RENDER"), "draw", doing(() -> {}))), "'draw'", "RENDER");
        assertIllegalState(() -> apps.build(b -> b.addStageAfter(UPDATE, LAST)), "LAST", "already");
    }

    @EachThreadCount
    void theStagesAroundAStepReadTheFramesDeltaAndRunInAHostsPause(Apps apps) {
        List<Duration> deltas = new ArrayList<>();
        SystemFactory look = withResource(Time.class, time -> deltas.add(time.delta()));
        App app = logging(
                apps,
                STEP,
                b -> b.addSystem(BEFORE_FIXED_STEP, "before", look).addSystem(AFTER_FIXED_STEP, "after", look));
        app.advance(ofMillis(25));
        app.advance(ofMillis(1));
        assertThat(deltas).isEqualTo(Collections.nCopies(4, ofMillis(25)));
        log.clear();
        app.setPaused(true);
        app.runFixedStep(ofMillis(10));
        assertThat(log).containsExactly(BEFORE_FIXED_STEP, AFTER_FIXED_STEP);
    }
}
