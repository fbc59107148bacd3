package dev.heddle.hierarchy;

import dev.heddle.Entity;
import dev.heddle.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Despawns the descendants of one app's dead entities. Each despawn runs observers, which may move or unlink a
 * descendant whose turn has not come. That one is spared, with its own descendants.
 */
final class SubtreeDespawns {
    private final Set<Entity> spared = new HashSet<>();

    /** How many are under way. An observer may start one inside another. */
    private int running;

    void despawn(World world, List<Entity> children) {
        List<Entity> found = new ArrayList<>(children);
        for (int index = 0; index < found.size(); index++) {
            Entity next = found.get(index);
            spared.remove(next);
            found.addAll(childrenOf(world, next));
        }
        running++;
        try {
            // Leaves first, so that no despawn has descendants of its own and the observers never nest deeply.
            for (int index = found.size() - 1; index >= 0; index--) {
                if (!spared.contains(found.get(index))) {
                    world.despawn(found.get(index));
                }
            }
        } finally {
            if (--running == 0) {
                spared.clear();
            }
        }
    }

    /** Hears that an entity has left its parent. If its new one is despawned too, that finds it again. */
    void left(World world, Entity child) {
        if (running > 0 && world.isAlive(child)) {
            Deque<Entity> waiting = new ArrayDeque<>(List.of(child));
            for (Entity next = waiting.poll(); next != null; next = waiting.poll()) {
                if (spared.add(next)) {
                    waiting.addAll(childrenOf(world, next));
                }
            }
        }
    }

    private static List<Entity> childrenOf(World world, Entity parent) {
        return world.has(parent, Children.class) ? Children.of(world, parent).linkedTo(world, parent) : List.of();
    }
}
