package dev.heddle.host;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The component that ties an entity to a node. The scene mirror puts it on its entities, and you may put it on any
 * other: the parts of a host act on every entity that has one. A node has at most one entity, so a second reference to
 * it is taken off again, and is a failure.
 *
 * <p>It cannot be written through a handle, and snapshots leave it out. Any thread may hold one. References are equal
 * when their nodes are.
 */
public final class NodeRef {
    // Keeps checksums and the testkit's checks from walking into the host.
    private final transient Object node;

    private NodeRef(Object node) {
        this.node = requireNonNull(node, "The node is null. Remove the NodeRef component instead.");
    }

    /** A reference to one of the host's nodes, which need not be in its tree. */
    public static NodeRef to(Object node) {
        return new NodeRef(node);
    }

    /**
     * The node, which may have been destroyed and is for the driving thread alone. {@link Nodes#nodeOf} checks both.
     */
    public Object node() {
        return node;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeRef reference && reference.node.equals(node);
    }

    @Override
    public int hashCode() {
        return node.hashCode();
    }

    @Override
    public String toString() {
        return "NodeRef(" + node + ")";
    }
}
