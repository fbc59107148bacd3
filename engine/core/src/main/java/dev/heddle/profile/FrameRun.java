package dev.heddle.profile;

import java.time.Duration;

/** One measured frame. */
public interface FrameRun extends Run {
    /** The frame's number, counted from 1. */
    long number();

    /** The sends that were waiting at the frame's drain. */
    int inboxDepth();

    /** The sends that were refused, for any reason, since the last measured frame or since the profiler was switched on. */
    long inboxRefusals();

    /** How long the drain took, with the observers that it set off but without on-demand stages. */
    Duration drainTime();
}
