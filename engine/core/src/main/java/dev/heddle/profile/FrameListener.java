package dev.heddle.profile;

/** Hears of each frame that a {@link Profiler} has measured, for instance to feed a metrics library. */
@FunctionalInterface
public interface FrameListener {
    /**
     * Called on the driving thread once the frame has ended, without direct access, so it should be quick. An exception
     * is logged, and harms neither the app nor other listeners. An {@link Error} reaches the driving call.
     */
    void frameEnded(FrameRun frame);
}
