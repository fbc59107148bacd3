package dev.heddle.profile;

/**
 * Measures one app's frames. It starts switched off, and never changes a result. Any thread may call any method at any
 * time, a system too.
 *
 * <p>While it is on, it also writes events to any running JDK Flight Recorder recording. Its memory is bounded however
 * long it runs.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Profiler {
    /** Measures from the next frame on, adding to the figures so far. */
    void start();

    /** Measures no frame after the present one. The figures stay. */
    void stop();

    /** Whether the next frame will be measured. */
    boolean isRunning();

    /** Forgets the figures so far, such as those of warming up. A frame that is under way still counts when it ends. */
    void reset();

    /** A copy of the figures so far. */
    Profile profile();

    /** Adds a listener to each measured frame. It does not switch the profiler on. */
    void addListener(FrameListener listener);

    /** Removes a listener, which may still hear of a frame that is ending now. */
    void removeListener(FrameListener listener);
}
