package dev.heddle.time;

import java.time.Duration;

/**
 * The app's clocks, as a resource that every app has. It changes only between stages.
 *
 * <p><em>Real</em> time is what the driver supplies. <em>Virtual</em> time is real time capped, then scaled by the
 * speed, and stopped by a pause. <em>Fixed</em> time advances by one step at a time. All are held in whole nanoseconds.
 * This is a live view, for the threads that run a system and for wherever the world works.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Time {
    /** The step's length in the fixed stages, and the frame's virtual delta elsewhere. */
    Duration delta();

    /** {@link #delta()} in seconds. */
    float deltaSeconds();

    /** The sum of all deltas so far: fixed time in the fixed stages, and virtual time elsewhere. */
    Duration elapsed();

    /** The frame's real delta, which no cap, speed or pause affects. */
    Duration realDelta();

    /** The sum of all real deltas. */
    Duration realElapsed();

    /** The frame's virtual delta, in any stage. */
    Duration virtualDelta();

    /** The sum of all virtual deltas. */
    Duration virtualElapsed();

    /** The sum of the lengths of all steps that ran the fixed stages. */
    Duration fixedElapsed();

    /** The virtual time that no step has used yet. It does not grow in frames that a host steps. */
    Duration leftOver();

    /** {@link #leftOver()} as a fraction of a step, for drawing between two steps. */
    double leftOverFraction();

    /** How much of this frame's real delta was over the catch-up cap. It is never made up. */
    Duration dropped();

    /** The number of this frame, counted from 1. It is 0 during startup. */
    long frame();

    /** How many steps have run the fixed stages, including one that is running. */
    long steps();

    /** Whether one of the fixed stages is running, or a stage that was placed beside one. */
    boolean isInFixedStage();

    /** Whether the host or a system has paused the app. */
    boolean isPaused();
}
