package dev.heddle;

import java.util.random.RandomGenerator;

/**
 * One match of a {@link Query}, to be passed to that query's handles.
 *
 * <p>A loop's row is a cursor: it moves on, and throws {@link IllegalStateException} once the loop has ended. A row
 * from a lookup lasts until its system's run ends. To remember a match, keep its {@link #entity()}. It is for the
 * thread that it was given to.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Row {
    /** The entity that owns this row. */
    Entity entity();

    /**
     * Records commands. In a parallel loop this is the only way, and they are applied as if the loop had run row by
     * row. For a {@link World} query outside any system they are applied when the loop's method returns, or at once if
     * there is no such method running.
     */
    Commands commands();

    /**
     * Random numbers that depend only on the app's seed, the system's name, how often its turn has come, and this
     * entity. Further calls on the same visit continue the sequence; another loop or lookup in the same run starts it
     * again. The generator moves and ends with this row.
     */
    RandomGenerator random();
}
