package dev.heddle.host.internal.binding;

import dev.heddle.host.NodeRef;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * References that have no node, as snapshots and logs hold them.
 *
 * <p>A restored entity keeps its reference and is given its node in place. Inserting another would move the entity or
 * count as a change, and the app would not go on as the saved one did. Users must not be able to do this, so the field
 * is reached through a handle.
 */
public final class NodeRefs {
    /** Files hold this record by its name. */
    record Saved() {}

    private static final VarHandle NODE = findNodeField();

    private NodeRefs() {}

    private static VarHandle findNodeField() {
        try {
            return MethodHandles.privateLookupIn(NodeRef.class, MethodHandles.lookup())
                    .findVarHandle(NodeRef.class, "node", Object.class);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("NodeRef has no field named node.", missing);
        }
    }

    static NodeRef withoutNode() {
        NodeRef reference = NodeRef.to(NodeRefs.class);
        NODE.set(reference, (Object) null);
        return reference;
    }

    /** Whether there is a reference, and it has no node. */
    public static boolean lacksNode(@Nullable NodeRef reference) {
        return reference != null && NODE.get(reference) == null;
    }

    static void giveNode(NodeRef reference, Object node) {
        NODE.set(reference, node);
    }
}
