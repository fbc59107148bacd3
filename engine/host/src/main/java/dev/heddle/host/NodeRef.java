package dev.heddle.host;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The component that ties an entity to a node. The scene mirror puts it on its entities, and you may put it on any
 * other: the parts of a host act on every entity that has one. A node has at most one entity, so a second reference to
 * it is taken off again, and is a failure.
 *
 * <p>It cannot be written through a handle. Any thread may hold one. References are equal when their nodes are.
 *
 * <p>Snapshots and logs hold a reference without its node. As the next frame after a restore begins, each entity's
 * reference gets its node back or is removed. In a replay it stays without one, and is equal only to itself.
 */
public final class NodeRef {
    // Transient, to keep checksums and the testkit's checks from walking into the host. NodeRefs sets it by its name.
    @SuppressWarnings("FieldCanBeFinal")
    transient @Nullable Object node;

    private NodeRef(Object node) {
        this.node = requireNonNull(node, "The node is null. Remove the NodeRef component instead.");
    }

    /** A reference to one of the host's nodes, which need not be in its tree. */
    public static NodeRef to(Object node) {
        return new NodeRef(node);
    }

    /**
     * The node, which may have been destroyed and is for the driving thread alone. {@link Nodes#nodeOf} checks both.
     *
     * @throws IllegalStateException if it has none: between a restore and the next frame, or in a replay
     */
    public Object node() {
        if (node == null) {
            throw new IllegalStateException(
                    "This NodeRef is from a snapshot or a log, which hold no nodes. After a restore, run a frame first."
                            + " For a replay, use the node inside the source of an External, or through Nodes.nodeOf.");
        }
        return node;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof NodeRef reference && node != null && node.equals(reference.node));
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(node);
    }

    @Override
    public String toString() {
        return "NodeRef(" + (node == null ? "no node" : node) + ")";
    }
}
