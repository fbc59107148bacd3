package dev.heddle.hierarchy;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The observers that keep {@link Children} true to {@link Parent}.
 *
 * <p>Other observers may have changed an entity since the event, so each of these looks at the world as it is now, and
 * does nothing that is done already.
 */
final class Links {
    /** The resource that shows that the plugin was added. */
    record Installed() {}

    private final World world;

    private Links(SystemSetup system) {
        world = system.world();
    }

    static void addTo(App.Builder app) {
        app.addResource(new Installed())
                .snapshotRules(
                        rules -> rules.addCodec(Children.class, Children.Saved.class, Children::save, Children::load))
                .forbidWrites(Parent.class)
                .forbidWrites(Children.class)
                .onAdded(Parent.class, "heddle.hierarchy.link", system -> new Links(system)::parentAdded)
                .onReplaced(Parent.class, "heddle.hierarchy.relink", system -> new Links(system)::parentReplaced)
                .onRemoved(Parent.class, "heddle.hierarchy.unlink", system -> new Links(system)::parentRemoved)
                .onAdded(Children.class, "heddle.hierarchy.guard added", system -> new Links(system)::childrenAdded)
                .onReplaced(
                        Children.class,
                        "heddle.hierarchy.guard replaced",
                        system -> new Links(system)::childrenReplaced)
                .onRemoved(Children.class, "heddle.hierarchy.orphan", system -> new Links(system)::childrenRemoved);
    }

    private void parentAdded(Added<Parent> added) {
        link(added.entity(), added.value(), null);
    }

    private void parentReplaced(Replaced<Parent> replaced) {
        try {
            link(replaced.entity(), replaced.newValue(), replaced.oldValue());
        } finally {
            unlinkIfLeft(replaced.entity(), replaced.oldValue());
        }
    }

    private void parentRemoved(Removed<Parent> removed) {
        unlinkIfLeft(removed.entity(), removed.value());
    }

    private void link(Entity child, Parent link, @Nullable Parent earlier) {
        Entity parent = link.entity();
        if (!link.equals(world.get(child, Parent.class))) {
            return;
        }
        boolean loops = wouldLoop(world, child, parent);
        if (loops || !world.isAlive(parent)) {
            if (earlier != null
                    && ownChildren(earlier.entity()).contains(child)
                    && !wouldLoop(world, child, earlier.entity())) {
                world.insert(child, earlier);
            } else {
                world.remove(child, Parent.class);
            }
            if (loops) {
                throw loop(child, parent);
            }
            return;
        }
        Children children = ownChildren(parent);
        if (children.members.add(child)) {
            world.insert(parent, children);
        }
    }

    private void unlinkIfLeft(Entity child, Parent link) {
        Children children = ownChildren(link.entity());
        if (link.equals(world.get(child, Parent.class)) || !children.members.remove(child)) {
            return;
        }
        if (children.members.isEmpty()) {
            world.remove(link.entity(), Children.class);
        } else {
            world.insert(link.entity(), children);
        }
    }

    /** An entity's list, or a new one if it has none, or only a copy of another entity's component. */
    private Children ownChildren(Entity entity) {
        Children children = world.get(entity, Children.class);
        return children != null && children.owner.equals(entity) ? children : new Children(entity);
    }

    private void childrenAdded(Added<Children> added) {
        if (!added.value().owner.equals(added.entity())) {
            world.remove(added.entity(), Children.class);
            throw notItsOwn(added.entity(), added.value());
        }
    }

    private void childrenReplaced(Replaced<Children> replaced) {
        if (!replaced.newValue().owner.equals(replaced.entity())) {
            if (replaced.oldValue().owner.equals(replaced.entity())) {
                world.insert(replaced.entity(), replaced.oldValue());
            }
            throw notItsOwn(replaced.entity(), replaced.newValue());
        }
    }

    private static IllegalArgumentException notItsOwn(Entity entity, Children children) {
        return new IllegalArgumentException(entity + " was given the Children of " + children.owner
                + ". To move children, insert a Parent on each.");
    }

    private void childrenRemoved(Removed<Children> removed) {
        List<Entity> found = new ArrayList<>();
        addStillLinked(removed.entity(), removed.value(), found);
        if (world.isAlive(removed.entity())) {
            found.forEach(child -> world.remove(child, Parent.class));
            return;
        }
        for (int index = 0; index < found.size(); index++) {
            addStillLinked(found.get(index), ownChildren(found.get(index)), found);
        }
        // Leaves first, so that no despawn has descendants of its own and the observers never nest deeply.
        for (int index = found.size() - 1; index >= 0; index--) {
            world.despawn(found.get(index));
        }
    }

    private void addStillLinked(Entity parent, Children children, List<Entity> found) {
        Parent link = new Parent(parent);
        for (Entity child : children) {
            if (link.equals(world.get(child, Parent.class))) {
                found.add(child);
            }
        }
    }

    static boolean wouldLoop(World world, Entity child, Entity parent) {
        // Without this, building a chain from the top would take time quadratic in its depth.
        if (!world.has(child, Children.class)) {
            return child.equals(parent);
        }
        Entity ancestor = parent;
        // Bounded, in case an earlier observer acts while a looping link has not been undone yet.
        for (int steps = world.entityCount(); steps > 0 && !ancestor.equals(child); steps--) {
            Parent link = world.get(ancestor, Parent.class);
            if (link == null) {
                return false;
            }
            ancestor = link.entity();
        }
        return true;
    }

    static IllegalArgumentException loop(Entity child, Entity parent) {
        return new IllegalArgumentException(parent + " cannot be the parent of " + child
                + ", which would then be its own ancestor. Unlink the descendant first.");
    }
}
