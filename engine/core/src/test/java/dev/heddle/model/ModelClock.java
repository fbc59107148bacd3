package dev.heddle.model;

import dev.heddle.Stage;
import java.time.Duration;
import java.util.List;

/** The model's time, which is never scaled, paused or capped. */
final class ModelClock {
    /** How many frames have begun. */
    long frame;

    /** How many steps have begun. */
    long steps;

    private Duration delta = Duration.ZERO;
    private Duration elapsed = Duration.ZERO;

    void beginFrame(Duration newDelta) {
        frame++;
        delta = newDelta;
        elapsed = elapsed.plus(delta);
    }

    boolean beginStepIfDue() {
        boolean due = steps < elapsed.dividedBy(AppSpec.STEP);
        steps += due ? 1 : 0;
        return due;
    }

    static boolean isFixed(Stage stage) {
        return Stage.FIXED_FIRST.equals(stage) || Stage.FIXED_UPDATE.equals(stage);
    }

    /** The delta and the elapsed time, on the clock that applies in a stage. */
    List<Duration> readIn(Stage stage) {
        return isFixed(stage) ? List.of(AppSpec.STEP, AppSpec.STEP.multipliedBy(steps)) : List.of(delta, elapsed);
    }
}
