package dev.heddle.hierarchy;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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

    private final SubtreeDespawns despawns;

    private Links(SystemSetup system, SubtreeDespawns despawns) {
        world = system.world();
        this.despawns = despawns;
    }

    static void addTo(App.Builder app) {
        SubtreeDespawns despawns = new SubtreeDespawns();
        Function<SystemSetup, Links> links = system -> new Links(system, despawns);
        app.addResource(new Installed())
                .snapshotRules(
                        rules -> rules.addCodec(Children.class, Children.Saved.class, Children::save, Children::load))
                .afterRestore(Repair::afterRestore)
                .forbidWrites(Parent.class)
                .forbidWrites(Children.class)
                .onAdded(Parent.class, "heddle.hierarchy.link", system -> links.apply(system)::parentAdded)
                .onReplaced(Parent.class, "heddle.hierarchy.relink", system -> links.apply(system)::parentReplaced)
                .onRemoved(Parent.class, "heddle.hierarchy.unlink", system -> links.apply(system)::parentRemoved)
                .onAdded(Children.class, "heddle.hierarchy.guard added", system -> links.apply(system)::childrenAdded)
                .onReplaced(
                        Children.class,
                        "heddle.hierarchy.guard replaced",
                        system -> links.apply(system)::childrenReplaced)
                .onRemoved(Children.class, "heddle.hierarchy.orphan", system -> links.apply(system)::childrenRemoved);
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
        boolean loops = Ancestry.wouldLoop(world, child, parent);
        if (loops || !world.isAlive(parent)) {
            if (earlier != null
                    && Children.of(world, earlier.entity()).contains(child)
                    && !Ancestry.wouldLoop(world, child, earlier.entity())) {
                world.insert(child, earlier);
            } else {
                world.remove(child, Parent.class);
            }
            if (loops) {
                throw Ancestry.loop(child, parent);
            }
            return;
        }
        Children children = Children.of(world, parent);
        if (children.members.add(child)) {
            world.insert(parent, children);
        }
    }

    private void unlinkIfLeft(Entity child, Parent link) {
        if (link.equals(world.get(child, Parent.class))) {
            return;
        }
        despawns.left(world, child);
        Children children = Children.of(world, link.entity());
        if (!children.members.remove(child)) {
            return;
        }
        if (children.members.isEmpty()) {
            world.remove(link.entity(), Children.class);
        } else {
            world.insert(link.entity(), children);
        }
    }

    private void childrenAdded(Added<Children> added) {
        correct(added.entity(), List.of());
        requireItsOwn(added.entity(), added.value());
    }

    private void childrenReplaced(Replaced<Children> replaced) {
        // The plugin inserts the same list again to mark it as changed.
        if (replaced.oldValue() != replaced.newValue()) {
            Entity parent = replaced.entity();
            // An earlier observer may have made a link that looked harmless while the list was wrong.
            if (Ancestry.isInALoop(world, parent)) {
                world.remove(parent, Parent.class);
            }
            correct(parent, replaced.oldValue().linkedTo(world, parent));
            requireItsOwn(parent, replaced.newValue());
        }
    }

    /**
     * Corrects a list that may be an earlier value, or another entity's. The children are those that the list before it
     * had.
     */
    private void correct(Entity parent, List<Entity> children) {
        if (world.has(parent, Children.class)) {
            Set<Entity> linked = new LinkedHashSet<>(children);
            linked.addAll(Children.of(world, parent).linkedTo(world, parent));
            Children.set(world, parent, linked);
        } else {
            letGoOf(parent, children);
        }
    }

    private static void requireItsOwn(Entity entity, Children children) {
        if (!children.owner.equals(entity)) {
            throw new IllegalArgumentException(entity + " was given the Children of " + children.owner
                    + ". To move children, insert a Parent on each.");
        }
    }

    private void childrenRemoved(Removed<Children> removed) {
        letGoOf(removed.entity(), removed.value().linkedTo(world, removed.entity()));
    }

    private void letGoOf(Entity parent, List<Entity> children) {
        if (!world.isAlive(parent)) {
            despawns.despawn(world, children);
            return;
        }
        Parent link = new Parent(parent);
        for (Entity child : children) {
            // An observer of an earlier child may have moved it.
            if (link.equals(world.get(child, Parent.class))) {
                world.remove(child, Parent.class);
            }
        }
    }
}
