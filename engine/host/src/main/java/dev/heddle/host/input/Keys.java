package dev.heddle.host.input;

import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;

/**
 * A system's handle on the keys, by the host's own codes. They are refreshed once a frame, so in the fixed stages an
 * edge can repeat or be missed; use {@link Actions} there.
 *
 * <p>It works on the thread that is running its system, and in parallel loops. It throws {@link IllegalStateException}
 * otherwise, or if the app lacks the {@link Input} plugin.
 */
public final class Keys {
    private final ReadResource<InputState> state;

    private Keys(SystemSetup system) {
        state = system.readResource(InputState.class);
    }

    /**
     * Declares that a system or condition reads the keys.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public static Keys of(SystemSetup system) {
        return new Keys(system);
    }

    /** Whether the key is down. */
    public boolean isHeld(int key) {
        return view().held().containsKey(key);
    }

    /** Whether the key went down since the last frame, even if it is up again. */
    public boolean justPressed(int key) {
        return view().pressed().contains(key);
    }

    /** Whether the key went up since the last frame, even if it is down again. */
    public boolean justReleased(int key) {
        return view().released().contains(key);
    }

    private Buttons<Integer> view() {
        return InputState.require(state).keys().shown();
    }
}
