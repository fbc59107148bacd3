package dev.heddle.host.internal.binding;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.SystemFailure;
import dev.heddle.SystemSetup;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Log;
import dev.heddle.host.internal.NodeIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the index true to the {@link NodeRef} components, whoever inserts and removes them. It works inside
 * {@link LoggedWorld#withHost}.
 */
public final class Bindings {
    private final LoggedWorld world;
    private final ReadResource<NodeIndex> index;

    public Bindings(SystemSetup system, LoggedWorld world) {
        this.world = world;
        index = system.readResource(NodeIndex.class);
    }

    public NodeIndex index() {
        return index.get();
    }

    /** Gives an entity a node, unless it has it already, together with whatever it lacks of these components. */
    public void bind(Entity entity, Object node, List<Object> components) {
        bind(entity, node, components, /* restored= */ false);
    }

    /** Gives a restored entity its node back. */
    public void rebind(Entity entity, Object node) {
        NodeRef waiting = world.get(entity, NodeRef.class);
        // Snapshots of the first release have no references.
        if (waiting != null && NodeRefs.lacksNode(waiting)) {
            NodeRefs.giveNode(waiting, node);
        }
        bind(entity, node, List.of(), /* restored= */ true);
        if (waiting != null) {
            announce(entity, NodeRef.to(node));
        }
    }

    private void bind(Entity entity, Object node, List<Object> components, boolean restored) {
        Furnishing furnishing = new Furnishing(world, entity, node, restored);
        components.forEach(furnishing::offer);
        if (entity.equals(index().entityOf(node))) {
            furnishing.insert();
            return;
        }
        furnishing.offer(NodeRef.to(node));
        index().add(node, entity);
        try {
            world.trigger(new Furnishing.Request(furnishing));
            furnishing.insert();
        } catch (SystemFailure stopped) {
            throw stopped;
        } catch (RuntimeException thrown) {
            // In this order the node is let go without being destroyed.
            index().remove(node, entity);
            world.remove(entity, NodeRef.class);
            throw thrown;
        }
    }

    void added(Added<NodeRef> added) {
        if (NodeRefs.lacksNode(added.value())) {
            world.remove(added.entity(), NodeRef.class);
            return;
        }
        Entity owner = otherOwner(added.entity(), added.value());
        if (owner != null) {
            world.remove(added.entity(), NodeRef.class);
            throw taken(added.entity(), added.value(), owner);
        }
        take(added.entity(), added.value());
    }

    void replaced(Replaced<NodeRef> replaced) {
        Entity entity = replaced.entity();
        if (NodeRefs.lacksNode(replaced.newValue())) {
            release(entity, replaced.oldValue());
            world.remove(entity, NodeRef.class);
            return;
        }
        Entity owner = otherOwner(entity, replaced.newValue());
        if (owner != null) {
            if (holds(entity, replaced.newValue())) {
                world.insert(entity, replaced.oldValue());
            } else {
                release(entity, replaced.oldValue());
            }
            throw taken(entity, replaced.newValue(), owner);
        }
        if (!replaced.newValue().equals(replaced.oldValue())) {
            release(entity, replaced.oldValue());
            take(entity, replaced.newValue());
        }
    }

    void removed(Removed<NodeRef> removed) {
        release(removed.entity(), removed.value());
    }

    private void take(Entity entity, NodeRef reference) {
        if (!holds(entity, reference)) {
            // An earlier observer has removed it again, and the notice of that is still to come.
            index().add(reference.node(), entity);
            return;
        }
        if (index().entityOf(reference.node()) == null) {
            index().givenByHand().add(reference.node());
        }
        bind(entity, reference.node(), List.of());
        announce(entity, reference);
    }

    private void announce(Entity entity, NodeRef reference) {
        if (holds(entity, reference)) {
            world.trigger(new Bound(entity, reference));
        }
    }

    private void release(Entity entity, NodeRef reference) {
        if (NodeRefs.lacksNode(reference) || index().remove(reference.node(), entity)) {
            world.trigger(new Unbound(entity, reference));
        }
    }

    private boolean holds(Entity entity, NodeRef reference) {
        return reference.equals(world.get(entity, NodeRef.class));
    }

    private @Nullable Entity otherOwner(Entity entity, NodeRef reference) {
        Entity owner = index().entityOf(reference.node());
        return entity.equals(owner) ? null : owner;
    }

    private static IllegalArgumentException taken(Entity entity, NodeRef reference, Entity owner) {
        return new IllegalArgumentException(entity + " was given the node " + Log.quote(reference.node())
                + ", which belongs to " + owner + ". A node has one entity; find it with Nodes.entityOf.");
    }
}
