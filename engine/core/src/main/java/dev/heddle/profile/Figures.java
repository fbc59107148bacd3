package dev.heddle.profile;

import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/**
 * All the measured {@linkplain Run runs} of the frame, a stage, a system or an observer. It is immutable, so any thread
 * may use it. Times leave out skipped runs, and are 0 if there was no other. Percentiles are within 2%.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Figures {
    /** The name of the system, observer or stage, or "frame" or "drain". */
    String name();

    /** How often it ran. */
    long runs();

    /** How often a condition skipped it, or any of its systems. */
    long skips();

    /** The median time of a run. */
    Duration p50();

    /** The time within which 99% of runs ended. */
    Duration p99();

    /** The longest time of a run. */
    Duration max();

    /** The time of all runs together. */
    Duration total();

    /** The sum of {@link Run#rows()}. */
    long rows();

    /**
     * The time that its own code took on all threads together, for each row, or for each run if it had no rows. It
     * leaves out the flush, and the observers and stages that ran inside it. A stage's or frame's is that of its
     * systems, and the drain's is 0.
     */
    double nanosPerRow();

    /**
     * Like {@link #nanosPerRow()}, for the bytes that it allocated. It is empty if the JVM did not count them, as
     * without the module {@code jdk.management} or on a virtual thread.
     */
    OptionalDouble bytesPerRow();

    /** The sum of {@link Run#commands()}. */
    long commands();

    /** The sum of {@link Run#flushTime()}. */
    Duration flushTime();

    /** The frame's stages as in {@link Plan#stages()}, a stage's systems in their total order, or nothing. */
    List<? extends Figures> parts();
}
