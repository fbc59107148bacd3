package dev.heddle.host.scene;

import dev.heddle.host.Host;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host whose nodes form a tree. A node is <em>in the tree</em> while it can be reached from the root. As for any
 * {@link Host}, Heddle calls it only on the driving thread, and an exception is the calling system's failure.
 *
 * @param <N> the type of the nodes
 */
public interface SceneHost<N> extends Host<N> {
    /** The top of the tree, which is always the same node. It gets no entity. */
    N root();

    /** The node's parent, or null if it has none. */
    @Nullable
    N parentOf(N node);

    /** The node's children, in order. Heddle neither keeps nor changes the list. */
    List<? extends N> childrenOf(N node);

    /** The node's name. */
    String nameOf(N node);

    /** The name of the node's type, and then those of that type's ancestors, nearest first. */
    List<String> typesOf(N node);

    /** The groups that the node is in. By default it is in none. */
    default Collection<String> groupsOf(N node) {
        return List.of();
    }

    /**
     * Whether the node and its descendants are to stay out of the mirror. It is asked when the node is placed. By
     * default none is.
     */
    default boolean isExcluded(N node) {
        return false;
    }

    /** Destroys the node and its descendants, now or later, and reports that as a change like any other. */
    void destroy(N node);

    /**
     * Reports what has happened to the tree since the last call. It is called once a frame, once before startup, and
     * once more after a restore.
     */
    void pollTreeChanges(TreeChanges<N> changes);
}
