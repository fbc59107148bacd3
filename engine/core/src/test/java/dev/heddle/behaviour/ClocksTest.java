package dev.heddle.behaviour;

import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.withResource;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ClocksTest {
    private final List<Duration> fixedDeltas = new ArrayList<>();
    private final List<Duration> frameDeltas = new ArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    private Time time;

    /** An app with a step of 10 ms that logs its deltas. */
    private App timed(Apps apps, Plugin more) {
        App app = apps.build(b -> b.clock(clock::get)
                .fixedStep(ofMillis(10))
                .addSystem(FIXED_UPDATE, "step", withResource(Time.class, now -> fixedDeltas.add(now.delta())))
                .addSystem(UPDATE, "frame", withResource(Time.class, now -> frameDeltas.add(now.delta())))
                .addPlugin(more));
        time = app.world().resource(Time.class);
        return app;
    }

    private App timed(Apps apps) {
        return timed(apps, b -> {});
    }

    private static Plugin settingOnce(Function<TimeSettings, TimeSettings> change) {
        return b -> b.addOnce(PRE_UPDATE, "set", system -> {
            WriteResource<TimeSettings> settings = system.writeResource(TimeSettings.class);
            return () -> {
                settings.set(change.apply(settings.get()));
                return true;
            };
        });
    }

    @EachThreadCount
    void deltaIsTheStepInFixedStagesAndTheFrameElsewhere(Apps apps) {
        timed(apps, b -> b.fixedStep(ofMillis(20))).advance(ofMillis(50));
        assertThat(fixedDeltas).containsExactly(ofMillis(20), ofMillis(20));
        assertThat(frameDeltas).containsExactly(ofMillis(50));
    }

    @EachThreadCount
    void theFirstUpdateHasNoDeltaButTheFirstAdvanceHas(Apps apps) {
        clock.set(1_000);
        App app = timed(apps);
        clock.set(5_000);
        app.update();
        clock.set(7_000);
        app.update();
        timed(apps).advance(ofMillis(16));
        assertThat(frameDeltas).containsExactly(ZERO, ofNanos(2_000), ofMillis(16));
    }

    @EachThreadCount
    void timeNeverRunsBackwards(Apps apps) {
        App app = timed(apps);
        app.update();
        clock.set(-5_000);
        app.update();
        app.advance(ofMillis(-1));
        app.beginFrame(ofMillis(-1));
        app.runFixedStep(ofMillis(-1));
        app.endFrame();
        assertThat(frameDeltas).hasSize(4).containsOnly(ZERO);
        assertThat(fixedDeltas).containsExactly(ZERO);
        assertThat(time.realElapsed()).isZero();
    }

    @EachThreadCount
    void whatNoStepUsesCarriesOver(Apps apps) {
        App app = timed(apps);
        List<Object> after = new ArrayList<>();
        for (int millis : List.of(25, 4, 1)) {
            app.advance(ofMillis(millis));
            after.add(List.of(time.steps(), time.leftOver(), time.leftOverFraction()));
        }
        assertThat(after)
                .containsExactly(List.of(2L, ofMillis(5), 0.5), List.of(2L, ofMillis(9), 0.9), List.of(3L, ZERO, 0.0));
        assertThat(time.fixedElapsed()).isEqualTo(ofMillis(30));
    }

    @EachThreadCount
    void theDefaultIsSixtyStepsASecond(Apps apps) {
        App app = apps.build(b ->
                b.addSystem(FIXED_UPDATE, "step", withResource(Time.class, now -> fixedDeltas.add(now.delta()))));
        for (int frame = 0; frame < 4; frame++) {
            app.advance(ofMillis(250));
        }
        assertThat(fixedDeltas).hasSize(60).containsOnly(ofNanos(16_666_666));
    }

    @EachThreadCount
    void timeOverTheCapIsDroppedForGood(Apps apps) {
        App app = timed(apps);
        app.advance(ofSeconds(1));
        assertThat(List.of(time.realElapsed(), time.virtualElapsed(), time.dropped()))
                .containsExactly(ofSeconds(1), ofMillis(250), ofMillis(750));
        app.advance(ZERO);
        assertThat(fixedDeltas).hasSize(25);
    }

    @EachThreadCount
    void theCapAppliesBeforeTheSpeed(Apps apps) {
        App app = timed(apps);
        app.setSpeed(2);
        app.advance(ofSeconds(1));
        assertThat(time.virtualDelta()).isEqualTo(ofMillis(500));
    }

    @EachThreadCount
    void theSpeedChangesTheNumberOfStepsAndNotTheirLength(Apps apps) {
        App app = timed(apps);
        app.setSpeed(0.5);
        app.advance(ofMillis(100));
        app.setSpeed(0);
        app.advance(ofMillis(100));
        assertThat(fixedDeltas).hasSize(5).containsOnly(ofMillis(10));
    }

    @EachThreadCount
    void aHostOwnsItsRate(Apps apps) {
        List<Float> moves = new ArrayList<>();
        App app = timed(
                apps,
                b -> b.addSystem(
                        FIXED_UPDATE, "move", withResource(Time.class, now -> moves.add(100 * now.deltaSeconds()))));
        app.beginFrame(ofMillis(123));
        for (int step = 0; step < 60; step++) {
            app.runFixedStep(ofSeconds(1).dividedBy(60));
        }
        assertThat(moves.stream().reduce(0f, Float::sum)).isCloseTo(100f, within(0.001f));
        app.runFixedStep(ofSeconds(1).dividedBy(30));
        assertThat(fixedDeltas).endsWith(ofSeconds(1).dividedBy(30));
        assertThat(time.leftOver()).isZero();
    }

    @EachThreadCount
    void aHostsStepIsNotScaledAgain(Apps apps) {
        App app = timed(apps);
        app.setSpeed(0.5);
        app.beginFrame(ofMillis(100));
        app.runFixedStep(ofMillis(10));
        app.endFrame();
        assertThat(fixedDeltas).containsExactly(ofMillis(10));
        assertThat(frameDeltas).containsExactly(ofMillis(50));
        assertThat(time.realElapsed()).isEqualTo(ofMillis(100));
    }

    @EachThreadCount
    void speedZeroIsNotAPause(Apps apps) {
        App app = timed(apps);
        app.setSpeed(0);
        app.beginFrame(ofMillis(100));
        app.runFixedStep(ZERO);
        app.endFrame();
        assertThat(fixedDeltas).containsExactly(ZERO).isEqualTo(frameDeltas);
        assertThat(time.isPaused()).isFalse();
        assertThat(time.realElapsed()).isEqualTo(ofMillis(100));
        assertThat(app.world().resource(TimeSettings.class).fixedStep()).isEqualTo(ofMillis(10));
    }

    @EachThreadCount
    void aBadSettingThrowsAndKeepsTheOldOne(Apps apps) {
        App app = timed(apps, b -> {
            assertIllegalArgument(() -> b.fixedStep(ZERO), "fixed step");
            assertIllegalArgument(() -> b.catchUpCap(ZERO), "catch-up cap");
        });
        app.setSpeed(2);
        for (double speed : List.of(-1.0, Double.NaN, Double.POSITIVE_INFINITY)) {
            assertIllegalArgument(() -> app.setSpeed(speed), "speed", String.valueOf(speed));
        }
        assertThat(app.world().resource(TimeSettings.class))
                .isEqualTo(new TimeSettings(2, false, ofMillis(10), ofMillis(250)));
    }

    @EachThreadCount
    void theLatestSpeedStandsWhoeverSetIt(Apps apps) {
        App app = timed(apps, settingOnce(settings -> settings.withSpeed(3)));
        app.setSpeed(1);
        for (int frame = 0; frame < 3; frame++) {
            app.advance(ofMillis(10));
        }
        app.setSpeed(2);
        app.advance(ofMillis(10));
        assertThat(frameDeltas).map(Duration::toMillis).containsExactly(10L, 30L, 30L, 20L);
    }

    @EachThreadCount
    void aPauseStopsStepsAndVirtualTimeButNotFrames(Apps apps) {
        AtomicInteger prefixes = new AtomicInteger();
        AtomicInteger unpaused = new AtomicInteger();
        App app = timed(
                apps,
                b -> b.addSystem(FIRST, "prefix", doing(prefixes::incrementAndGet))
                        .addSystem(UPDATE, "gated", system -> {
                            system.runIf(condition -> {
                                ReadResource<Time> now = condition.readResource(Time.class);
                                return () -> !now.get().isPaused();
                            });
                            return unpaused::incrementAndGet;
                        }));
        app.setPaused(true);
        for (int frame = 0; frame < 10; frame++) {
            app.beginFrame(ofMillis(10));
            app.runFixedStep(ofMillis(10));
            app.endFrame();
        }
        app.advance(ofMillis(100));
        assertThat(fixedDeltas).isEmpty();
        assertThat(frameDeltas).hasSize(11).containsOnly(ZERO);
        assertThat(prefixes).hasValue(11);
        assertThat(unpaused).hasValue(0);
        assertThat(time.realElapsed()).isEqualTo(ofMillis(200));
    }

    @EachThreadCount
    void aSystemsPauseIsApartFromTheHosts(Apps apps) {
        App app = timed(apps, settingOnce(settings -> settings.withPaused(true)));
        app.advance(ofMillis(30));
        assertThat(app.isPaused()).isFalse();
        app.setPaused(true);
        app.setPaused(false);
        app.runFixedStep(ofMillis(10));
        assertThat(fixedDeltas).isEmpty();
        assertThat(time.isPaused()).isTrue();
    }

    @EachThreadCount
    void aPauseIsNeverCaughtUp(Apps apps) {
        App app = timed(apps);
        app.setPaused(true);
        app.advance(ofSeconds(10));
        app.setPaused(false);
        app.advance(ofMillis(10));
        assertThat(fixedDeltas).hasSize(1);
        assertThat(time.virtualElapsed()).isEqualTo(ofMillis(10)).isEqualTo(time.fixedElapsed());
    }

    @EachThreadCount
    void elapsedIsFixedTimeInFixedStagesAndVirtualTimeElsewhere(Apps apps) {
        List<Long> elapsed = new ArrayList<>();
        App app = timed(
                apps,
                b -> List.of(FIXED_UPDATE, UPDATE)
                        .forEach(stage -> b.addSystem(
                                stage,
                                stage.name(),
                                withResource(
                                        Time.class,
                                        now -> elapsed.add(now.elapsed().toMillis())))));
        app.advance(ofMillis(25));
        app.advance(ofMillis(6));
        assertThat(elapsed).containsExactly(10L, 20L, 25L, 30L, 31L);
    }

    @EachThreadCount
    void timeSaysWhetherAFixedStageIsRunning(Apps apps) {
        List<Stage> fixed = new ArrayList<>();
        Stage beside = Stage.named("beside");
        timed(apps, b -> {
                    b.addStageAfter(Stage.FIXED_LAST, beside);
                    for (Stage stage : List.of(
                            Stage.BEFORE_FIXED_STEP, Stage.FIXED_FIRST, beside, Stage.AFTER_FIXED_STEP, UPDATE)) {
                        b.addSystem(stage, stage.name(), withResource(Time.class, now -> {
                            if (now.isInFixedStage()) {
                                fixed.add(stage);
                            }
                        }));
                    }
                })
                .advance(ofMillis(10));
        assertThat(fixed).containsExactly(Stage.FIXED_FIRST, beside);
    }

    @Test
    void theClocksAreNotResourcesThatABuilderTakes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> App.builder().addResource(TimeSettings.DEFAULT))
                .withMessageContaining("fixedStep");
    }

    @EachThreadCount
    void aStepThatIsPausedAsItBeginsRunsAfterThePause(Apps apps) {
        App app = timed(
                apps,
                b -> b.addOnce(Stage.BEFORE_FIXED_STEP, "pause", system -> {
                    WriteResource<TimeSettings> settings = system.writeResource(TimeSettings.class);
                    return () -> {
                        settings.set(settings.get().withPaused(true));
                        return true;
                    };
                }));
        app.advance(ofMillis(20));
        assertThat(fixedDeltas).isEmpty();

        app.world().insertResource(app.world().resource(TimeSettings.class).withPaused(false));
        app.advance(Duration.ZERO);

        assertThat(time.fixedElapsed()).isEqualTo(ofMillis(20)).isEqualTo(time.virtualElapsed());
    }

    @EachThreadCount
    void aStepLongerThanTheDefaultCapCountsInFull(Apps apps) {
        Duration day = Duration.ofDays(1);
        AtomicLong now = new AtomicLong();
        App advanced = apps.build(b -> b.fixedStep(day));
        App inHours = apps.build(b -> b.fixedStep(day));
        App byItsClock = apps.build(b -> b.fixedStep(day).clock(now::get));
        App setLater = apps.build(b -> {});
        setLater.world().insertResource(TimeSettings.DEFAULT.withFixedStep(day));
        byItsClock.update();

        for (int days = 0; days < 365; days++) {
            advanced.advance(day);
            setLater.advance(day);
            inHours.advance(Duration.ofHours(6));
            now.addAndGet(day.toNanos());
            byItsClock.update();
        }

        assertThat(List.of(advanced, setLater, byItsClock, inHours))
                .map(app -> app.world().resource(Time.class).steps())
                .containsExactly(365L, 365L, 365L, 91L);
        assertThat(apps.warnings()).isEmpty();
    }

    @EachThreadCount
    void advancingBySeveralLongStepsAtOnceWarnsUnlessTheCapWasChosen(Apps apps) {
        App byDefault = apps.build(b -> b.fixedStep(Duration.ofDays(1)));
        App raised = apps.build(b -> b.fixedStep(Duration.ofDays(1)).catchUpCap(Duration.ofDays(7)));
        App kept = apps.build(b -> b.fixedStep(Duration.ofDays(1)).catchUpCap(Duration.ofMillis(250)));

        List.of(byDefault, raised, kept).forEach(app -> app.advance(Duration.ofDays(7)));

        assertThat(List.of(byDefault, raised, kept))
                .map(app -> app.world().resource(Time.class).steps())
                .containsExactly(1L, 7L, 0L);
        assertThat(apps.warnings()).singleElement().asString().contains("PT168H", "catchUpCap");
    }
}
