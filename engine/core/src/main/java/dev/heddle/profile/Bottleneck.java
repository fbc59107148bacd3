package dev.heddle.profile;

import java.util.List;

/**
 * One thing that costs an app time, or keeps it from using more of its cores. It is immutable, so any thread may use
 * it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Bottleneck {
    /** What it is, and what it costs. The wording may change between versions. */
    String description();

    /** What to change. */
    String advice();

    /**
     * The part of the frame, from 0 to 1, that is predicted to go if this alone is mended. For one of the
     * {@linkplain Profile#largestCosts() largest costs} it is the most that can go. Savings do not add up.
     */
    double saving();

    /** The names of the systems or observers concerned, if any. */
    List<String> systems();
}
