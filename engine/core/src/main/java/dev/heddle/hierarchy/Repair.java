package dev.heddle.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.World;
import dev.heddle.internal.text.Warning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a restored world's {@link Children} agree with its {@link Parent}s. They can disagree in a file that was
 * edited, or that a program without the plugin wrote. The {@code Parent}s decide.
 */
final class Repair {
    private Repair() {}

    static void afterRestore(World world) {
        if (isWhole(world)) {
            return;
        }
        Warning.once(
                "While restoring a snapshot: its Parent and Children components disagree. The Children were made anew,"
                        + " and links that loop or lead to a dead entity were removed.");
        unlinkLoopsAndOrphans(world);
        Map<Entity, Set<Entity>> wanted = new LinkedHashMap<>();
        for (Entity parent : matches(world.query().includeDisabled().with(Children.class))) {
            wanted.put(parent, new LinkedHashSet<>(Children.of(world, parent).linkedTo(world, parent)));
        }
        for (Entity child : matches(world.query().includeDisabled().with(Parent.class))) {
            wanted.computeIfAbsent(requireNonNull(parentOf(world, child)), parent -> new LinkedHashSet<>())
                    .add(child);
        }
        wanted.forEach((parent, children) -> {
            // An observer of an earlier step may have despawned it.
            if (world.isAlive(parent)) {
                Children.set(world, parent, children);
            }
        });
    }

    /** Whether the lists lead from the roots to every child and every list, and name nothing else. */
    private static boolean isWhole(World world) {
        Deque<Entity> waiting = new ArrayDeque<>(
                matches(world.query().includeDisabled().with(Children.class).without(Parent.class)));
        int lists = 0;
        int links = 0;
        for (Entity next = waiting.poll(); next != null; next = waiting.poll()) {
            if (world.has(next, Children.class)) {
                Children children = Children.of(world, next);
                List<Entity> linked = children.linkedTo(world, next);
                if (linked.isEmpty() || linked.size() < children.size()) {
                    return false;
                }
                lists++;
                links += linked.size();
                waiting.addAll(linked);
            }
        }
        return lists == world.query().includeDisabled().with(Children.class).count()
                && links == world.query().includeDisabled().with(Parent.class).count();
    }

    private static void unlinkLoopsAndOrphans(World world) {
        Set<Entity> seen = new HashSet<>();
        for (Entity start : matches(world.query().includeDisabled().with(Parent.class))) {
            Set<Entity> path = new HashSet<>();
            for (Entity child = start; child != null && seen.add(child); child = parentOf(world, child)) {
                path.add(child);
                Entity parent = parentOf(world, child);
                if (parent != null && (path.contains(parent) || !world.isAlive(parent))) {
                    world.remove(child, Parent.class);
                }
            }
        }
    }

    private static @Nullable Entity parentOf(World world, Entity child) {
        Parent link = world.get(child, Parent.class);
        return link == null ? null : link.entity();
    }

    private static List<Entity> matches(Query query) {
        List<Entity> entities = new ArrayList<>();
        query.forEach(row -> entities.add(row.entity()));
        return entities;
    }
}
