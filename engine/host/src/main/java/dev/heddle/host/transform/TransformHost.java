package dev.heddle.host.transform;

import dev.heddle.host.Host;
import org.jspecify.annotations.Nullable;

/**
 * A host whose nodes have a place in space. As for any {@link Host}, Heddle calls it only on the driving thread, and an
 * exception is the calling system's failure.
 *
 * @param <N> the type of the nodes
 */
public interface TransformHost<N> extends Host<N> {
    /** The node's transform, relative to its parent, or null if it is of a kind that has none. */
    @Nullable
    Transform transformOf(N node);

    /** Moves the node. The parts that are not to change are as {@link #transformOf} has just given them. */
    void setTransform(N node, Transform transform);

    /**
     * Tells a host that draws between steps that the node has jumped to where it is now. By default it does nothing.
     */
    default void resetInterpolation(N node) {}
}
