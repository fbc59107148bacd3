package dev.heddle.profile;

import java.time.Duration;
import java.util.List;

/**
 * One measured run of a frame, stage or system. It is immutable, so any thread may keep it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Run {
    /**
     * The name of the system, "frame", or that of the stage, from which {@link dev.heddle.Stage#named} makes an equal
     * one.
     */
    String name();

    /**
     * How long it took, with any on-demand stage that ran inside it. A system's time leaves out its flush, and a
     * frame's what a host did between its driving calls.
     */
    Duration time();

    /** Whether it is a system's turn on which a condition was false. */
    boolean isSkipped();

    /** The rows that its loops were given, even if a {@code for} loop left early. Lookups do not count. */
    long rows();

    /** The commands that its systems left for the flush. */
    long commands();

    /** How long applying those commands took, with the observers that they set off but without on-demand stages. */
    Duration flushTime();

    /**
     * A frame's stages in the order that they ended, a stage's systems in their total order, or nothing for a system.
     */
    List<? extends Run> parts();
}
