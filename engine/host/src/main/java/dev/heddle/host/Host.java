package dev.heddle.host;

/**
 * A program that embeds Heddle, and has <em>nodes</em>: objects of its own that entities stand for. A host implements
 * one subtype of this interface for each thing that it can do, in one class or in several.
 *
 * <p>Heddle calls a host only on the thread that drives the app. An exception from a host is the failure of the system
 * that called it. Nodes are compared with {@code equals}, so theirs and their hash codes must never change.
 *
 * @param <N> the type of the nodes
 */
public interface Host<N> {
    /**
     * Whether the node can be used. One that is merely detached can; one that is destroyed, or due to be, cannot.
     * Unless a method says otherwise, it is given only nodes that are alive.
     */
    boolean isAlive(N node);

    /** Names a node in a warning or an error, as "/Level/Player" does. The node may be dead. */
    String pathOf(N node);
}
