package dev.heddle.behaviour;

import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Systems.withResource;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Condition;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Conditions;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

class ConditionsTest {
    private final List<Long> frames = new ArrayList<>();

    /** An app that notes each frame in which the condition lets its system run. */
    private App gated(Apps apps, Stage stage, Condition condition) {
        frames.clear();
        return apps.build(b -> b.fixedStep(ofMillis(10))
                .addSystem(
                        stage,
                        "gated",
                        system -> withResource(Time.class, time -> frames.add(time.frame()))
                                .setUp(system.runIf(condition))));
    }

    private boolean holds(Apps apps, Condition condition) {
        gated(apps, UPDATE, condition).update();
        return !frames.isEmpty();
    }

    private static Condition always(boolean answer) {
        return system -> () -> answer;
    }

    @EachThreadCount
    void notPausedFailsInEitherKindOfPauseButHoldsAtSpeedZero(Apps apps) {
        App app = gated(apps, UPDATE, Conditions.notPaused());
        app.setPaused(true);
        for (int frame = 0; frame < 10; frame++) {
            app.advance(ofMillis(10));
        }
        app.setPaused(false);
        app.setSpeed(0);
        app.update();
        app.world().insertResource(TimeSettings.DEFAULT.withPaused(true));
        app.update();
        assertThat(frames).containsExactly(11L);
    }

    @EachThreadCount
    void resourceExistsFollowsTheResource(Apps apps) {
        App app = gated(apps, UPDATE, Conditions.resourceExists(Score.class));
        app.update();
        app.world().insertResource(new Score(1));
        app.update();
        app.update();
        app.world().removeResource(Score.class);
        app.update();
        assertThat(frames).containsExactly(2L, 3L);
    }

    @EachThreadCount
    void resourceChangedHoldsOnceForEachChange(Apps apps) {
        App app = gated(apps, UPDATE, Conditions.resourceChanged(Score.class));
        app.update();
        app.world().insertResource(new Score(1));
        app.update();
        app.update();
        app.world().insertResource(new Score(1));
        app.update();
        app.world().removeResource(Score.class);
        app.update();
        assertThat(frames).containsExactly(2L, 4L);
    }

    @EachThreadCount
    void aChangeWaitsWhileAnEarlierConditionKeepsItFromBeingTested(Apps apps) {
        assertChangeOutlastsAPause(gated(apps, UPDATE, system -> {
            system.runIf(Conditions.notPaused());
            return Conditions.resourceChanged(Score.class).setUp(system);
        }));
    }

    @EachThreadCount
    void aChangeWaitsWhileAndKeepsItFromBeingTested(Apps apps) {
        assertChangeOutlastsAPause(
                gated(apps, UPDATE, Conditions.notPaused().and(Conditions.resourceChanged(Score.class))));
    }

    private void assertChangeOutlastsAPause(App app) {
        app.setPaused(true);
        app.world().insertResource(new Score(1));
        app.update();
        app.setPaused(false);
        app.update();
        app.update();
        assertThat(frames).containsExactly(2L);
    }

    @EachThreadCount
    void everyHoldsAtEachMultipleOfItsPeriodWithoutDrifting(Apps apps) {
        App app = gated(apps, UPDATE, Conditions.every(ofMillis(100)));
        for (int frame = 0; frame < 10; frame++) {
            app.advance(ofMillis(30));
        }
        app.setPaused(true);
        app.advance(ofMillis(200));
        assertThat(frames).containsExactly(4L, 7L, 10L);
    }

    @EachThreadCount
    void inAFixedStageEveryCountsSteps(Apps apps) {
        App app = gated(apps, FIXED_UPDATE, Conditions.every(ofMillis(30)));
        app.advance(ofMillis(20));
        app.advance(ofMillis(70));
        assertThat(frames).containsExactly(2L, 2L, 2L);
    }

    @EachThreadCount
    void notAndAndOrFollowTheirTruthTables(Apps apps) {
        for (boolean first : List.of(false, true)) {
            assertThat(holds(apps, Condition.not(always(first)))).isEqualTo(!first);
            for (boolean second : List.of(false, true)) {
                assertThat(holds(apps, always(first).and(always(second)))).isEqualTo(first && second);
                assertThat(holds(apps, always(first).or(always(second)))).isEqualTo(first || second);
            }
        }
    }

    @EachThreadCount
    void theSecondConditionIsNotTestedOnceTheFirstDecides(Apps apps) {
        Condition untested = system -> () -> {
            throw new AssertionError("It was tested.");
        };
        assertThat(holds(apps, always(false).and(untested))).isFalse();
        assertThat(holds(apps, always(true).or(untested))).isTrue();
    }

    @EachThreadCount
    void badArgumentsAreNamed(Apps apps) {
        assertIllegalArgument(() -> Conditions.every(ZERO), "period", "PT0S");
        assertIllegalArgument(() -> Conditions.every(ofSeconds(-1)), "period", "PT-1S");
        assertThatThrownBy(() -> always(true).and(null))
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("condition");
        assertThatThrownBy(() -> Conditions.resourceExists(null))
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("resource type");
    }

    @EachThreadCount
    void anExclusiveSystemsOwnWritesAreNoNewsToItsConditionEvenAfterAnObserver(Apps apps) {
        App app = apps.build(b -> b.addResource(new Score(0))
                .onAdded(Health.class, "watch", system -> added -> {})
                .addSystem(UPDATE, "spawn", system -> {
                    World world = system.runIf(Conditions.resourceChanged(Score.class))
                            .world();
                    return () -> {
                        world.spawn(new Health(1));
                        world.insertResource(new Score(1));
                    };
                }));

        IntStream.range(0, 5).forEach(frame -> app.update());

        assertThat(app.world().entityCount()).isOne();
    }
}
