package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.binding.LoggedWorld;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hierarchy links among nodes' entities, which systems may have changed. */
final class NodeLinks {
    private NodeLinks() {}

    static void link(LoggedWorld world, Entity entity, @Nullable Entity parent) {
        if (parent == null) {
            world.remove(entity, Parent.class);
            return;
        }
        cutCycle(world, entity, parent);
        if (world.isAlive(entity) && !parent.equals(parentOf(world, entity))) {
            world.insert(entity, new Parent(parent));
        }
    }

    /** The host's move has happened, so a system's link that has the entity above its new parent must give way. */
    static void cutCycle(LoggedWorld world, Entity entity, @Nullable Entity parent) {
        Entity stray = null;
        for (Entity at = parent; at != null; at = parentOf(world, at)) {
            Entity above = parentOf(world, at);
            Place place = world.get(at, Place.class);
            if (stray == null && (place == null || !Objects.equals(place.parent(), above) || entity.equals(above))) {
                stray = at;
            }
            if (stray != null && entity.equals(above)) {
                world.remove(stray, Parent.class);
                return;
            }
        }
    }

    private static @Nullable Entity parentOf(LoggedWorld world, Entity entity) {
        Parent link = world.get(entity, Parent.class);
        return link == null ? null : link.entity();
    }

    /** A despawn takes all descendants, but each one that has a node is kept or released on its own account. */
    static void unlinkOtherNodes(LoggedWorld world, Entity entity) {
        Deque<Entity> waiting = new ArrayDeque<>(Hierarchy.childrenOf(world.view(), entity));
        while (!waiting.isEmpty()) {
            Entity descendant = waiting.pop();
            if (world.has(descendant, NodeRef.class) || world.has(descendant, Place.class)) {
                world.remove(descendant, Parent.class);
            } else {
                waiting.addAll(Hierarchy.childrenOf(world.view(), descendant));
            }
        }
    }
}
