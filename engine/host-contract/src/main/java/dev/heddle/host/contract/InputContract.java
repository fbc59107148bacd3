package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.Plugin;
import dev.heddle.host.input.Actions;
import dev.heddle.host.input.Input;
import dev.heddle.host.input.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and actions. A state is written as its true parts: "held", "pressed" and "released". */
public abstract class InputContract<N> extends Contract<N> {
    private static final int SPACE = 57;
    private final List<String> steps = new ArrayList<>();
    private final List<String> frames = new ArrayList<>();

    private Plugin input() {
        return Input.of(rig.input()).withActions("jump", "left", "right", "up", "down");
    }

    private void watch(Function<SystemSetup, Supplier<String>> view) {
        start(probe(Stage.FIXED_UPDATE, steps, view), probe(Stage.UPDATE, frames, view), input());
    }

    private static Supplier<String> space(SystemSetup system) {
        Keys keys = Keys.of(system);
        return () -> state(keys.isHeld(SPACE), keys.justPressed(SPACE), keys.justReleased(SPACE));
    }

    private static Supplier<String> jump(SystemSetup system) {
        Actions actions = Actions.of(system);
        return () -> state(actions.isHeld("jump"), actions.justPressed("jump"), actions.justReleased("jump"));
    }

    private static String state(boolean held, boolean pressed, boolean released) {
        return ((held ? "held " : "") + (pressed ? "pressed " : "") + (released ? "released" : "")).strip();
    }

    @Test
    void aKeysEdgesLastOneFrame() {
        watch(InputContract::space);
        rig.setKey(SPACE, true);
        frame(1);
        frame(1);
        rig.setKey(SPACE, false);
        frame(1);
        frame(1);
        assertThat(frames)
                .containsExactly("held pressed", "held", "released", "")
                .isEqualTo(steps);
    }

    @Test
    void aKeysEdgeRepeatsInEachStepOfItsFrame() {
        watch(InputContract::space);
        rig.setKey(SPACE, true);
        frame(3);
        rig.setKey(SPACE, false);
        frame(3);
        assertThat(steps)
                .containsExactly("held pressed", "held pressed", "held pressed", "released", "released", "released");
    }

    @Test
    void aFrameWithNoStepHidesAKeysEdgeFromTheSteps() {
        watch(InputContract::space);
        rig.setKey(SPACE, true);
        frame(0);
        frame(2);
        assertThat(frames).containsExactly("held pressed", "held");
        assertThat(steps).containsExactly("held", "held");
    }

    @Test
    void aTapWithinOneFrameGivesBothEdges() {
        watch(InputContract::space);
        rig.setKey(SPACE, true);
        rig.setKey(SPACE, false);
        frame(0);
        assertThat(frames).containsExactly("pressed released");
    }

    @Test
    void aRepeatedDownMakesNoEdge() {
        watch(InputContract::space);
        rig.setKey(SPACE, true);
        frame(0);
        rig.setKey(SPACE, true);
        frame(0);
        assertThat(frames).containsExactly("held pressed", "held");
    }

    @Test
    void anActionsEdgeIsSeenByOneStepAndOneFrame() {
        watch(InputContract::jump);
        rig.setAction("jump", 1);
        frame(3);
        frame(1);
        assertThat(steps).containsExactly("held pressed", "held", "held", "held");
        assertThat(frames).containsExactly("held pressed", "held");
    }

    @Test
    void anActionsEdgeWaitsForTheNextStep() {
        watch(InputContract::jump);
        rig.setAction("jump", 1);
        frame(0);
        frame(0);
        frame(2);
        assertThat(frames).containsExactly("held pressed", "held", "held");
        assertThat(steps).containsExactly("held pressed", "held");
    }

    @Test
    void aTapBetweenTwoStepsGivesTheNextBothEdges() {
        watch(InputContract::jump);
        app.app().beginFrame(STEP);
        app.app().runFixedStep(STEP);
        rig.setAction("jump", 1);
        rig.setAction("jump", 0);
        app.app().runFixedStep(STEP);
        app.app().runFixedStep(STEP);
        app.app().endFrame();
        frame(0);
        assertThat(steps).containsExactly("", "pressed released", "");
        assertThat(frames).containsExactly("", "pressed released");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void stepsSeeNoEdgeFromAPause(int stepsWhilePaused) {
        watch(InputContract::jump);
        app.app().setPaused(true);
        rig.setAction("jump", 1);
        frame(stepsWhilePaused);
        rig.setAction("jump", 0);
        frame(stepsWhilePaused);
        app.app().setPaused(false);
        frame(1);
        assertThat(frames).containsExactly("held pressed", "released", "");
        assertThat(steps).containsExactly("");
    }

    @Test
    void anEdgeFromBeforeAPauseIsKeptForTheStepAfterIt() {
        watch(InputContract::jump);
        rig.setAction("jump", 1);
        frame(0);
        app.app().setPaused(true);
        frame(2);
        app.app().setPaused(false);
        frame(2);
        assertThat(steps).containsExactly("held pressed", "held");
    }

    @Test
    void oneHelperGetsTheStepViewInTheFixedStagesAlone() {
        List<String> around = new ArrayList<>();
        start(
                probe(Stage.FIXED_FIRST, steps, InputContract::jump),
                probe(Stage.FIXED_LAST, steps, InputContract::jump),
                probe(Stage.BEFORE_FIXED_STEP, around, InputContract::jump),
                probe(Stage.AFTER_FIXED_STEP, around, InputContract::jump),
                input());
        rig.setAction("jump", 1);
        frame(2);
        assertThat(steps).containsExactly("held pressed", "held pressed", "held", "held");
        assertThat(around).hasSize(4).containsOnly("held pressed");
    }

    @Test
    void orderingAfterThePollChangesNothing() {
        List<String> ordered = new ArrayList<>();
        start(
                probe(Stage.UPDATE, frames, InputContract::jump),
                probe(Stage.UPDATE, ordered, system -> jump(system.after(Input.POLL))),
                input());
        rig.setAction("jump", 1);
        frame(0);
        assertThat(ordered).containsExactly("held pressed").isEqualTo(frames);
    }

    @Test
    void axesAreDifferencesAndAreNotNormalised() {
        List<float[]> seen = new ArrayList<>();
        start(input(), probe(Stage.UPDATE, seen, system -> {
            Actions actions = Actions.of(system);
            return () -> {
                Actions.Vector vector = actions.vector("left", "right", "up", "down");
                return new float[] {actions.axis("left", "right"), vector.x(), vector.y()};
            };
        }));
        rig.setAction("left", 0.8f);
        rig.setAction("right", 0.6f);
        rig.setAction("up", 0.4f);
        rig.setAction("down", 0.3f);
        frame(0);
        assertThat(seen.get(0)).containsExactly(new float[] {-0.2f, -0.2f, -0.1f}, within(1e-6f));
    }

    @Test
    void aStickAtRestHoldsNoAction() {
        watch(system -> {
            Actions actions = Actions.of(system);
            return () -> state(actions.isHeld("left"), actions.justPressed("left"), actions.justReleased("left"));
        });
        rig.restStick("left");
        frame(0);
        rig.setAction("left", 1);
        frame(0);
        rig.restStick("left");
        frame(0);
        assertThat(frames)
                .containsExactly(state(false, false, false), state(true, true, false), state(false, false, true));
    }

    @Test
    void anUnknownActionIsReleasedAndWarnsOnceForEachName() {
        watch(system -> {
            Actions actions = Actions.of(system);
            return () -> state(actions.isHeld("fly"), actions.justPressed("fly"), actions.justReleased("fly"))
                    + actions.strength("swim");
        });
        frame(2);
        frame(2);
        assertThat(frames).containsOnly("0.0");
        assertThat(warnings.messages())
                .satisfiesExactly(
                        first -> assertThat(first).contains("'fly'", "withActions", "jump"),
                        second -> assertThat(second).contains("'swim'"));
    }
}
