package dev.heddle.host.scene;

import dev.heddle.Entity;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the mirror knows of one node in the tree, whether or not it has an entity. */
final class Branch<N> {
    final N node;
    final Set<Branch<N>> children = new LinkedHashSet<>();

    /** Null for the root. */
    @Nullable
    Branch<N> parent;

    /** The host's mark, as it was when the node was last placed. */
    boolean excluded;

    /** The host has been told to destroy it, and may not have done so yet. */
    boolean doomed;

    /** It or an ancestor is excluded, doomed or dead. */
    boolean hidden;

    boolean carrier;

    /** It has not been tried as a carrier since it was last placed. */
    boolean untried;

    @Nullable
    Entity entity;

    /**
     * The entity that it had when it was doomed. Its children's entities are placed under that until the next drain.
     */
    @Nullable
    Entity lostEntity;

    /** Its name at the latest drain in which it had an entity. */
    String name = "";

    Branch(N node) {
        this.node = node;
    }

    /** Takes a restored entity, and goes last among its siblings. */
    void restore(Entity restored) {
        entity = restored;
        Branch<N> above = parent;
        moveUnder(null);
        moveUnder(above);
    }

    void moveUnder(@Nullable Branch<N> newParent) {
        if (parent == newParent) {
            return;
        }
        if (parent != null) {
            parent.children.remove(this);
        }
        parent = newParent;
        if (newParent != null) {
            newParent.children.add(this);
        }
    }
}
