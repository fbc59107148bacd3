package dev.heddle.host.internal.binding;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.SystemFailure;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Log;
import dev.heddle.host.internal.NodeIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The observers that keep the index true to the {@link NodeRef} components, whoever inserts and removes them. */
public final class Bindings {
    public static final Plugin PLUGIN = Bindings::addTo;

    private final World world;

    public Bindings(SystemSetup system) {
        world = system.world();
    }

    private static void addTo(App.Builder app) {
        app.addResource(new NodeIndex())
                .forbidWrites(NodeRef.class)
                .snapshotRules(rules -> rules.declareTransient(NodeRef.class)
                        .addCodec(
                                NodeIndex.class,
                                NodeIndex.Saved.class,
                                index -> new NodeIndex.Saved(),
                                saved -> new NodeIndex()))
                .onAdded(NodeRef.class, "heddle.host.bind", system -> new Bindings(system)::added)
                .onReplaced(NodeRef.class, "heddle.host.rebind", system -> new Bindings(system)::replaced)
                .onRemoved(NodeRef.class, "heddle.host.unbind", system -> new Bindings(system)::removed);
    }

    public NodeIndex index() {
        return world.resource(NodeIndex.class);
    }

    /** Gives an entity a node, unless it has it already, together with whatever it lacks of these components. */
    public void bind(Entity entity, Object node, List<Object> components) {
        bind(entity, node, components, /* restored= */ false);
    }

    /** Gives a restored entity its node back. */
    public void rebind(Entity entity, Object node) {
        bind(entity, node, List.of(), /* restored= */ true);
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
            world.trigger(furnishing);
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

    private void added(Added<NodeRef> added) {
        Entity owner = otherOwner(added.entity(), added.value());
        if (owner != null) {
            world.remove(added.entity(), NodeRef.class);
            throw taken(added.entity(), added.value(), owner);
        }
        take(added.entity(), added.value());
    }

    private void replaced(Replaced<NodeRef> replaced) {
        Entity entity = replaced.entity();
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

    private void removed(Removed<NodeRef> removed) {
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
        if (holds(entity, reference)) {
            world.trigger(new Bound(entity, reference.node()));
        }
    }

    private void release(Entity entity, NodeRef reference) {
        if (index().remove(reference.node(), entity)) {
            world.trigger(new Unbound(entity, reference.node()));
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
