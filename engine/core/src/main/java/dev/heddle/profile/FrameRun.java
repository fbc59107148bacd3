package dev.heddle.profile;

/**
 * One measured frame. It is immutable, so any thread may keep it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface FrameRun extends Run {
    /** The frame's number, counted from 1. */
    long number();

    /** The sends that were waiting at the frame's drain. */
    int inboxDepth();

    /**
     * The sends that were refused, for any reason, since the last measured frame or since the profiler was switched on.
     */
    long inboxRefusals();
}
