package dev.heddle.testkit;

import static dev.heddle.testkit.Counting.runsOf;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.Plugin;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(ints = {1, 2, 4})
class TestAppTest {
    record Score(int points) {}

    @Parameter
    int threads;

    @AutoClose
    private TestApp test;

    @Test
    void startsWithStartupDoneAndNoFrameRun() {
        start(app -> {});

        assertThat(runsOf(Stage.STARTUP, test)).isOne();
        assertThat(runsOf(Stage.FIRST, test)).isZero();
    }

    @Test
    void runsAsManyFramesAsAskedWithOneStepEach() {
        start(app -> {});

        assertThat(test.advance()).isOne();
        assertThat(runsOf(Stage.UPDATE, test)).isOne();
        test.advanceFrames(5);
        assertThat(runsOf(Stage.UPDATE, test)).isEqualTo(6);
        assertThat(runsOf(Stage.FIXED_UPDATE, test)).isEqualTo(6);
        assertThat(runsOf(Stage.STARTUP, test)).isOne();
    }

    @Test
    void returnsOnceTheCommandsOfTheLastStageAreApplied() {
        start(app -> app.addSystem(Stage.LAST, "spawn", system -> {
            Commands commands = system.commands();
            return () -> commands.spawn(new Score(0));
        }));

        test.advance();

        assertThat(test.world().entityCount()).isOne();
    }

    @Test
    void takesOneStepEvenIfItIsLongerThanTheCatchUpCap() {
        start(app -> app.fixedStep(Duration.ofDays(1)));

        assertThat(test.advance()).isOne();
        assertThat(test.world().resource(Time.class).fixedElapsed()).hasDays(1);
    }

    @Test
    void takesNoStepWhilePaused() {
        start(app -> {});
        test.app().setPaused(true);

        assertThat(test.advance()).isZero();
        assertThat(runsOf(Stage.UPDATE, test)).isOne();
    }

    @Test
    void aChosenDeltaFeedsTheAccumulator() {
        start(app -> app.fixedStep(ofMillis(10)));

        assertThat(test.advance(ofMillis(5))).isZero();
        assertThat(test.advance(ofMillis(26))).isEqualTo(3);
    }

    @Test
    void aTestMayChooseTheStepsAndTheirLength() {
        start(app -> {});

        assertThat(test.advance(ofMillis(7), 4, ofMillis(3))).isEqualTo(4);
        assertThat(test.advance(ofMillis(1), 0, ofMillis(3))).isZero();

        Time time = test.world().resource(Time.class);
        assertThat(time.realElapsed()).hasMillis(8);
        assertThat(time.fixedElapsed()).hasMillis(12);
    }

    @Test
    void refusesNegativeCountsWithoutRunningAFrame() {
        start(app -> {});

        assertThatIllegalArgumentException()
                .isThrownBy(() -> test.advanceFrames(-1))
                .withMessageContaining("frames is -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> test.advance(ofMillis(1), -1, ofMillis(1)))
                .withMessageContaining("steps is -1");
        assertThat(runsOf(Stage.FIRST, test)).isZero();
    }

    @Test
    void theWorldCanBeReadAndChangedBetweenFrames() {
        start(app -> app.addSystem(Stage.UPDATE, "double", system -> {
            Query query = system.query();
            Write<Score> score = query.write(Score.class);
            return () -> query.parallelForEach(
                    row -> score.set(row, new Score(2 * score.get(row).points())));
        }));
        test.advance();

        Entity player = test.world().spawn(new Score(21));
        test.advance();

        assertThat(test.world().get(player, Score.class)).isEqualTo(new Score(42));
    }

    @Test
    void anAssertionOnAPoolThreadFailsTheTestAsItselfAndSaysWhere() {
        AssertionError original = new AssertionError("planted");
        Thread driver = Thread.currentThread();
        CompletableFuture<Thread> thrower = new CompletableFuture<Thread>().orTimeout(60, TimeUnit.SECONDS);
        start(app -> app.addSystem(Stage.POST_UPDATE, "check", system -> {
            Query query = system.query();
            return () -> query.parallelForEach(row -> {
                if (threads == 1 || Thread.currentThread() != driver) {
                    thrower.complete(Thread.currentThread());
                    throw original;
                }
                thrower.join();
            });
        }));
        test.world().spawnBatch(1_000, Score::new);

        assertThatThrownBy(test::advance).isSameAs(original);
        assertThat(thrower.join() == driver).isEqualTo(threads == 1);
        assertThat(original.getSuppressed()[0]).hasMessageContainingAll("'check'", "POST_UPDATE", "frame 1");
    }

    @Test
    void anExceptionDuringStartupIsThrownAsItself() {
        RuntimeException original = new IllegalStateException("planted");

        assertThatThrownBy(() -> start(app -> app.addSystem(Stage.STARTUP, "fail", system -> () -> {
                    throw original;
                })))
                .isSameAs(original);
    }

    private void start(Plugin more) {
        test = TestApp.start(app -> app.addPlugin(new Counting(threads)).addPlugin(more));
    }

    @Test
    void anAppWhoseTimeSettingsAreRemovedKeepsItsStep() {
        try (TestApp test = TestApp.start(app -> app.fixedStep(Duration.ofMillis(7)))) {
            test.world().removeResource(TimeSettings.class);
            test.advanceFrames(2);
            assertThat(test.world().resource(Time.class).fixedElapsed()).isEqualTo(Duration.ofMillis(14));
        }
    }
}
