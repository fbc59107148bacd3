package dev.heddle.internal.persist.image;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one system or observer remembers. No number is negative.
 *
 * @param turns how often its turn has come, from which its random numbers follow
 * @param done whether it is a run-once system that has finished
 * @param lastRuns its body's, and then those of its conditions
 */
public record SystemImage(
        String name, long turns, boolean done, List<Ticks> lastRuns, List<Reader> readers, List<Value> locals) {
    /** The first and last tick of a run, or 0 for none. */
    public record Ticks(long first, long last) {}

    /** A reader's place in a channel, which is at most the number of the next message to be written there. */
    public record Reader(ChannelKey channel, long next, long missed) {}

    /** Local state, frozen, or null if it was transient. */
    public record Value(String name, @Nullable Object frozen) {}
}
