package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.binding.Bindings;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the entities into line with one survey of the tree. Users' observers run in the midst of it, and may despawn entities and
 * change the tree, so each step looks at how things stand now.
 */
final class Drain<N> {
    private final World world;
    private final Bindings bindings;
    private final SceneHost<N> host;
    private final NodeComponents<N> components;
    private final Orphans orphans;

    /** The entities whose clean-up began on the host's side, and so must not destroy their nodes. */
    private final Map<N, Entity> leaving = new LinkedHashMap<>();

    private @Nullable RuntimeException failure;

    Drain(World world, Bindings bindings, SceneHost<N> host, NodeComponents<N> components, Orphans orphans) {
        this.world = world;
        this.bindings = bindings;
        this.host = host;
        this.components = components;
        this.orphans = orphans;
    }

    boolean isLeaving(N node) {
        return leaving.containsKey(node);
    }

    void apply(TreeCopy.Survey<N> survey, List<Branch<N>> renamed, Carriers<N> carriers) {
        forEach(survey.departed(), branch -> leave(branch.node, branch.entity));
        forEach(survey.outside(), node -> leave(node, null));
        // Arrivals and moves come first, so that nothing that stays is still linked to what goes.
        forEach(survey.present(), branch -> place(branch, carriers));
        forEach(leaving.values(), this::release);
        forEach(orphans.unclaimed(), this::release);
        forEach(renamed, this::rename);
        forEach(survey.present(), branch -> carriers.convertIfDue(branch, world));
        forEach(survey.outside(), carriers::warnIfParentIsDying);
        if (failure != null) {
            throw failure;
        }
    }

    /** An app that goes on after a failure must not lose the other nodes' changes with it. */
    private <T> void forEach(Iterable<T> items, Consumer<T> step) {
        for (T item : items) {
            try {
                step.accept(item);
            } catch (SystemFailure stopped) {
                throw stopped;
            } catch (RuntimeException thrown) {
                if (failure == null) {
                    failure = thrown;
                } else if (failure != thrown) {
                    failure.addSuppressed(thrown);
                }
            }
        }
    }

    private void leave(N node, @Nullable Entity mirrored) {
        // An entity that was given its node by hand may be waiting for it to be added, so only the node's death ends
        // that.
        Entity entity = mirrored != null || host.isAlive(node)
                ? mirrored
                : bindings.index().entityOf(node);
        if (entity != null) {
            leaving.put(node, entity);
        }
    }

    private void place(Branch<N> branch, Carriers<N> carriers) {
        Branch<N> parent = branch.parent;
        if (parent == null) {
            return;
        }
        boolean alive = host.isAlive(branch.node);
        branch.hidden = !alive || branch.excluded || branch.doomed || parent.hidden || parent.doomed;
        Entity entity = branch.entity;
        if (entity == null) {
            List<String> types = alive ? host.typesOf(branch.node) : List.of();
            branch.carrier = carriers.typeAmong(types) != null;
            if (!branch.hidden && !branch.carrier) {
                mirror(branch, types, parent.entity);
            }
        } else if (branch.hidden) {
            leave(branch.node, entity);
            branch.entity = null;
        } else {
            link(branch, entity, parent.entity);
            rename(branch);
        }
    }

    private void mirror(Branch<N> branch, List<String> types, @Nullable Entity parent) {
        List<Object> described = components.of(branch.node, types, parent);
        Entity entity = bindings.index().entityOf(branch.node);
        if (entity == null) {
            entity = orphans.claim(world, parent, components.nameOf(branch.node));
        }
        boolean isNew = entity == null;
        if (entity == null) {
            entity = world.spawn();
        }
        branch.entity = entity;
        branch.linkedTo = isNew ? parent : null;
        bindings.bind(entity, branch.node, described);
        if (!isNew && branch.entity != null) {
            link(branch, entity, parent);
        }
    }

    private void link(Branch<N> branch, Entity entity, @Nullable Entity parent) {
        if (Objects.equals(branch.linkedTo, parent)) {
            return;
        }
        branch.linkedTo = parent;
        if (parent == null) {
            world.remove(entity, Parent.class);
        } else if (!new Parent(parent).equals(world.get(entity, Parent.class))) {
            world.insert(entity, new Parent(parent));
        }
    }

    private void rename(Branch<N> branch) {
        if (branch.entity != null && host.isAlive(branch.node)) {
            components.refreshName(world, branch.entity, branch.node);
        }
    }

    private void release(Entity entity) {
        if (world.has(entity, Protected.class)) {
            world.remove(
                    entity,
                    Stream.concat(Stream.of(NodeRef.class), Arrays.stream(components.types()))
                            .toArray(Class<?>[]::new));
        } else {
            unlinkOtherNodes(entity);
            world.despawn(entity);
        }
    }

    /** A despawn takes all descendants, but each one that has a node is kept or released on its own account. */
    private void unlinkOtherNodes(Entity entity) {
        Deque<Entity> waiting = new ArrayDeque<>(Hierarchy.childrenOf(world, entity));
        while (!waiting.isEmpty()) {
            Entity descendant = waiting.pop();
            if (world.has(descendant, NodeRef.class) || world.has(descendant, NodeName.class)) {
                world.remove(descendant, Parent.class);
            } else {
                waiting.addAll(Hierarchy.childrenOf(world, descendant));
            }
        }
    }
}
