package dev.heddle.host.input;

import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.time.Time;

/**
 * A system's handle on the named actions. In the fixed stages it shows the <em>step view</em>, whose edges count from
 * the last step, and elsewhere the <em>frame view</em>, whose edges count from the last frame. So each sees an edge
 * once, except that steps see none from a pause. An action that the app does not declare reads as released, with one
 * warning.
 *
 * <p>It works on the thread that is running its system, and in parallel loops. It throws {@link IllegalStateException}
 * otherwise, or if the app lacks the {@link Input} plugin.
 */
public final class Actions {
    /**
     * Two axes, not normalised. Any thread may hold one.
     *
     * @param x right less left
     * @param y down less up
     */
    public record Vector(float x, float y) {}

    private final ReadResource<InputState> state;
    private final ReadResource<ActionNames> names;
    private final ReadResource<Time> time;

    private Actions(SystemSetup system) {
        state = system.readResource(InputState.class);
        names = system.readResource(ActionNames.class);
        time = system.readResource(Time.class);
    }

    /**
     * Declares that a system or condition reads the actions.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public static Actions of(SystemSetup system) {
        return new Actions(system);
    }

    /** Whether the action's strength is above 0. */
    public boolean isHeld(String action) {
        return strength(action) > 0;
    }

    /** Whether the action was pressed since the last step or frame, even if it is released again. */
    public boolean justPressed(String action) {
        return isDeclared(action) && view().pressed().contains(action);
    }

    /** Whether the action was released since the last step or frame, even if it is pressed again. */
    public boolean justReleased(String action) {
        return isDeclared(action) && view().released().contains(action);
    }

    /** How hard the action is held, from 0 to 1. */
    public float strength(String action) {
        Float strength = isDeclared(action) ? view().held().get(action) : null;
        return strength == null ? 0 : strength;
    }

    /** The strength of the positive action less that of the negative one. */
    public float axis(String negative, String positive) {
        return strength(positive) - strength(negative);
    }

    /** The axes from left to right and from up to down. */
    public Vector vector(String left, String right, String up, String down) {
        return new Vector(axis(left, right), axis(up, down));
    }

    private boolean isDeclared(String action) {
        return InputState.require(names).check(action);
    }

    private Buttons<String> view() {
        return (time.get().isInFixedStage()
                        ? state.get().stepActions()
                        : state.get().frameActions())
                .shown();
    }
}
