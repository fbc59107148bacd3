package dev.heddle.hierarchy;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import java.util.List;

/**
 * Keeps {@link Parent} and {@link Children} in agreement, and despawns an entity's descendants with it. Any thread may
 * ask for the plugin. The other methods work, and throw, as the world does.
 */
public final class Hierarchy {
    private static final Plugin PLUGIN = new HierarchyPlugin();

    private Hierarchy() {}

    /** The plugin, which may be added any number of times. */
    public static Plugin plugin() {
        return PLUGIN;
    }

    /**
     * Inserts {@link Parent} on the child, after checking that the link can stand.
     *
     * @throws IllegalArgumentException if either entity is dead, or the parent is the child or one of its descendants
     * @throws IllegalStateException if the app lacks the plugin
     */
    public static void setParent(World world, Entity child, Entity parent) {
        if (world.findResource(Links.Installed.class).isEmpty()) {
            throw new IllegalStateException("The app has no hierarchy. Add Hierarchy.plugin() to its builder.");
        }
        if (!world.isAlive(parent)) {
            throw new IllegalArgumentException(parent + " is not alive, so it cannot be the parent of " + child + ".");
        }
        if (Ancestry.wouldLoop(world, child, parent)) {
            throw Ancestry.loop(child, parent);
        }
        world.insert(child, new Parent(parent));
    }

    /** A copy of an entity's children, which is empty if it has none or is dead. */
    public static List<Entity> childrenOf(World world, Entity entity) {
        Children children = world.get(entity, Children.class);
        return children == null ? List.of() : children.toList();
    }
}
