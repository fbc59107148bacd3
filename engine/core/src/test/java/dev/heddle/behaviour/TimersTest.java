package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import org.junit.jupiter.api.Test;

class TimersTest {
    private static void assertState(Timer timer, boolean finished, int completions, long elapsedMillis) {
        assertThat(timer.isFinished()).as("finished").isEqualTo(finished);
        assertThat(timer.justFinished()).as("just finished").isEqualTo(completions > 0);
        assertThat(timer.completions()).isEqualTo(completions);
        assertThat(timer.elapsed()).isEqualTo(ofMillis(elapsedMillis));
    }

    @Test
    void aOneShotTimerFinishesOnceAndStaysFinished() {
        Timer timer = Timer.once(ofSeconds(1));
        assertState(timer.tick(ofMillis(600)), false, 0, 600);
        assertThat(timer.fraction()).isEqualTo(0.6);
        assertThat(timer.remaining()).isEqualTo(ofMillis(400));
        assertState(timer.tick(ofMillis(600)), true, 1, 1000);
        assertState(timer.tick(ofMillis(600)), true, 0, 1000);
    }

    @Test
    void aRepeatingTimerCountsCompletionsAndCarriesTheExcess() {
        Timer timer = Timer.repeating(ofSeconds(1));
        assertState(timer.tick(ofMillis(3500)), true, 3, 500);
        assertState(timer.tick(ofMillis(200)), false, 0, 700);
        assertState(timer.tick(ofMillis(300)), true, 1, 0);
    }

    @Test
    void aPausedTimerIgnoresTicksAndAResetLeavesItPaused() {
        Timer timer = Timer.once(ofSeconds(1)).tick(ofSeconds(1));
        timer.setPaused(true);
        assertState(timer, true, 0, 1000);
        timer.reset();
        assertState(timer.tick(ofSeconds(5)), false, 0, 0);
        assertThat(timer.isPaused()).isTrue();
        assertThat(timer.duration()).isEqualTo(ofSeconds(1));
        timer.setPaused(false);
        assertState(timer.tick(ofSeconds(5)), true, 1, 1000);
    }

    @Test
    void aTimerOfNoDurationFinishesOnItsFirstTick() {
        Timer timer = Timer.once(ZERO);
        assertThat(timer.fraction()).isEqualTo(1);
        assertState(timer, false, 0, 0);
        assertState(timer.tick(ZERO), true, 1, 0);
        assertState(Timer.repeating(ZERO).tick(ofMillis(1)), true, Integer.MAX_VALUE, 0);
    }

    @Test
    void aStopwatchCountsOnlyUnpausedTicks() {
        Stopwatch watch = new Stopwatch();
        watch.tick(ofSeconds(1));
        watch.setPaused(true);
        watch.tick(ofSeconds(1));
        watch.setPaused(false);
        watch.tick(ofMillis(500));
        watch.tick(ofMillis(-200));
        assertThat(watch.elapsed()).isEqualTo(ofMillis(1500));
        watch.reset();
        assertThat(watch.elapsed()).isZero();
    }

    @EachThreadCount
    void framesDoNotMoveTimersOrStopwatches(Apps apps) {
        Timer timer = Timer.once(ofSeconds(1));
        Stopwatch watch = new Stopwatch();
        App app = apps.build(b -> b.addResource(watch));
        app.world().spawn(timer);
        app.advance(ofSeconds(2));
        assertState(timer, false, 0, 0);
        assertThat(watch.elapsed()).isZero();
    }

    @Test
    void aNegativeDurationIsRefusedAndANegativeTickIsIgnored() {
        assertIllegalArgument(() -> Timer.once(ofSeconds(-1)), "duration", "PT-1S");
        assertIllegalArgument(() -> Timer.repeating(ofSeconds(-1)), "duration", "PT-1S");
        assertState(Timer.once(ofSeconds(1)).tick(ofMillis(300)).tick(ofMillis(-100)), false, 0, 300);
    }
}
