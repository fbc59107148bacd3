package dev.heddle.hierarchy;

import dev.heddle.Entity;
import dev.heddle.World;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Tells whether a link would make an entity its own ancestor. */
final class Ancestry {
    private Ancestry() {}

    /**
     * Walks up from the parent, and takes a step through the child's descendants for each step up. The parent cannot be
     * further below the child than that has descendants, so the shorter of the two walks decides. Walking up alone
     * would make building a deep tree take quadratic time.
     */
    static boolean wouldLoop(World world, Entity child, Entity parent) {
        if (!world.has(child, Children.class)) {
            return child.equals(parent);
        }
        Deque<Iterator<Entity>> below = new ArrayDeque<>();
        below.push(Children.of(world, child).iterator());
        Entity ancestor = parent;
        // Bounded, in case an earlier observer acts while a looping link has not been undone yet.
        for (int steps = world.entityCount(); steps > 0 && !ancestor.equals(child); steps--) {
            Parent link = world.get(ancestor, Parent.class);
            if (link == null || !stepDown(world, below)) {
                return false;
            }
            ancestor = link.entity();
        }
        return true;
    }

    /** Asks the {@link Parent}s alone, so it takes as long as the entity is deep. */
    static boolean isInALoop(World world, Entity entity) {
        Parent link = world.get(entity, Parent.class);
        for (int steps = world.entityCount(); steps > 0 && link != null; steps--) {
            if (link.entity().equals(entity)) {
                return true;
            }
            link = world.get(link.entity(), Parent.class);
        }
        return false;
    }

    /** Visits one more descendant, if there is one. */
    private static boolean stepDown(World world, Deque<Iterator<Entity>> below) {
        while (!below.isEmpty() && !below.element().hasNext()) {
            below.pop();
        }
        if (below.isEmpty()) {
            return false;
        }
        below.push(Children.of(world, below.element().next()).iterator());
        return true;
    }

    static IllegalArgumentException loop(Entity child, Entity parent) {
        return new IllegalArgumentException(parent + " cannot be the parent of " + child
                + ", which would then be its own ancestor. Unlink the descendant first.");
    }
}
