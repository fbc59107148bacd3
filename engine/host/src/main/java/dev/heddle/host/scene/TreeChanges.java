package dev.heddle.host.scene;

/**
 * Takes a host's reports during {@link SceneHost#pollTreeChanges}, on that thread. A report says only where to look:
 * Heddle then asks the host how things stand. So order does not matter, and repeats within a call are harmless.
 *
 * <p>Its methods throw {@link IllegalStateException} after that call. Only Heddle implements this interface, so it may
 * gain methods.
 *
 * @param <N> the type of the nodes
 */
public interface TreeChanges<N> {
    /**
     * The node was added, moved, detached or destroyed. Its descendants need no report of their own. Heddle asks again
     * whether it is excluded, and tries it again as a carrier.
     */
    void placed(N node);

    /** The node has a new name. */
    void renamed(N node);
}
