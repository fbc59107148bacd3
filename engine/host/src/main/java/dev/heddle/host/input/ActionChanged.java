package dev.heddle.host.input;

import static java.util.Objects.requireNonNull;

/**
 * An action has a new strength. It is held while that is above 0. Any thread may make one.
 *
 * @param action the action's name
 * @param strength from 0 for released to 1 for fully pressed
 */
public record ActionChanged(String action, float strength) implements InputEvent {
    /**
     * Checks the change.
     *
     * @throws IllegalArgumentException if the strength is not from 0 to 1
     */
    public ActionChanged {
        requireNonNull(action, "The action is null.");
        if (!(strength >= 0 && strength <= 1)) {
            throw new IllegalArgumentException("The strength is " + strength + "; give a number from 0 to 1.");
        }
    }
}
