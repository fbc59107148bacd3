package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.binding.Bindings;
import dev.heddle.host.internal.binding.Leaving;
import dev.heddle.host.internal.binding.LoggedWorld;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the entities into line with one survey of the tree. Users' observers run in the midst of it, and may despawn
 * entities and change the tree, so each step looks at how things stand now.
 */
final class Drain<N> {
    private final LoggedWorld world;
    private final Bindings bindings;
    private final SceneHost<N> host;
    private final NodeComponents<N> components;
    private final Orphans orphans;

    /** The entities whose clean-up began on the host's side, and so must not destroy their nodes. */
    private final Map<N, Entity> leaving = new LinkedHashMap<>();

    /** What could not be placed, with its descendants. */
    private final Set<Branch<N>> putOff = new HashSet<>();

    private final Failures failures = new Failures();

    Drain(LoggedWorld world, Bindings bindings, SceneHost<N> host, NodeComponents<N> components, Orphans orphans) {
        this.world = world;
        this.bindings = bindings;
        this.host = host;
        this.components = components;
        this.orphans = orphans;
    }

    boolean isLeaving(N node) {
        return leaving.containsKey(node);
    }

    /** A node for which something throws is reported again, for the next drain. */
    void apply(TreeCopy.Survey<N> survey, List<Branch<N>> renamed, Carriers<N> carriers, Reports<N> next) {
        forEach(survey.departed(), branch -> leave(branch.node, branch.entity));
        forEach(survey.outside(), node -> leave(node, null));
        // Arrivals and moves come first, so that nothing that stays is still linked to what goes.
        forEach(survey.present(), orRetry(branch -> placeOrPutOff(branch, carriers), next.placed));
        if (!leaving.isEmpty()) {
            world.trigger(new Leaving(List.copyOf(leaving.values())));
        }
        forEach(leaving.values(), this::release);
        if (putOff.isEmpty()) {
            forEach(orphans.takeUnclaimed(), this::release);
        }
        forEach(renamed, orRetry(this::rename, next.renamed));
        forEach(survey.present(), branch -> {
            if (!putOff.contains(branch)) {
                carriers.convertIfDue(branch, world);
            }
        });
        forEach(survey.outside(), carriers::warnIfParentIsDying);
        failures.rethrow();
    }

    private <T> void forEach(Iterable<T> items, Consumer<T> step) {
        items.forEach(failures.guard(step));
    }

    private Consumer<Branch<N>> orRetry(Consumer<Branch<N>> step, Set<N> retries) {
        return branch -> {
            try {
                step.accept(branch);
            } catch (RuntimeException thrown) {
                retries.add(branch.node);
                throw thrown;
            }
        };
    }

    private void leave(N node, @Nullable Entity mirrored) {
        // An entity that was given its node by hand may be waiting for it to be added, until the node dies.
        Entity entity = mirrored != null || host.isAlive(node)
                ? mirrored
                : bindings.index().entityOf(node);
        if (entity != null) {
            leaving.put(node, entity);
        }
    }

    private void placeOrPutOff(Branch<N> branch, Carriers<N> carriers) {
        putOff.add(branch);
        if (!putOff.contains(branch.parent)) {
            place(branch, carriers);
            putOff.remove(branch);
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
            follow(branch, entity, parent.entity);
        }
    }

    private void follow(Branch<N> branch, Entity entity, @Nullable Entity parent) {
        Place last = world.get(entity, Place.class);
        if (last != null && !Objects.equals(last.parent(), parent)) {
            bindings.index().moved(branch.node);
        }
        components.follow(world, entity, placeOf(branch, parent));
    }

    private Place placeOf(Branch<N> branch, @Nullable Entity parent) {
        Place place = components.placeOf(branch.node, parent);
        branch.name = place.name();
        return place;
    }

    private void mirror(Branch<N> branch, List<String> types, @Nullable Entity parent) {
        Place place = placeOf(branch, parent);
        List<Object> described = components.of(branch.node, types, place);
        Entity given = bindings.index().entityOf(branch.node);
        if (given != null) {
            reuse(branch, given, described, parent);
            return;
        }
        Entity restored = orphans.claim(world.view(), place);
        if (restored == null) {
            spawn(branch, described);
        } else if (world.isAlive(restored)) {
            restore(branch, restored, place);
        } else {
            // It was despawned between the restore and this drain.
            branch.doomed = true;
            host.destroy(branch.node);
        }
    }

    private void reuse(Branch<N> branch, Entity given, List<Object> described, @Nullable Entity parent) {
        NodeLinks.cutCycle(world, given, parent);
        adopt(branch, given, () -> bindings.bind(given, branch.node, described));
        if (branch.entity != null && parent != null) {
            NodeLinks.link(world, given, parent);
        }
    }

    private void spawn(Branch<N> branch, List<Object> described) {
        Entity spawned = world.spawn();
        try {
            adopt(branch, spawned, () -> bindings.bind(spawned, branch.node, described));
        } catch (SystemFailure stopped) {
            throw stopped;
        } catch (RuntimeException thrown) {
            world.despawn(spawned);
            throw thrown;
        }
    }

    private void restore(Branch<N> branch, Entity restored, Place place) {
        try {
            adopt(branch, restored, () -> bindings.rebind(restored, branch.node));
        } catch (RuntimeException thrown) {
            orphans.add(place, restored);
            throw thrown;
        }
    }

    /** The branch has its entity first, since an observer of the new components may despawn it. */
    private void adopt(Branch<N> branch, Entity entity, Runnable binding) {
        branch.entity = entity;
        try {
            binding.run();
        } catch (RuntimeException thrown) {
            branch.entity = null;
            throw thrown;
        }
    }

    private void rename(Branch<N> branch) {
        Entity entity = branch.entity;
        Place last = entity == null ? null : world.get(entity, Place.class);
        if (entity != null && last != null && host.isAlive(branch.node)) {
            follow(branch, entity, last.parent());
        }
    }

    private void release(Entity entity) {
        if (world.has(entity, Protected.class)) {
            world.remove(
                    entity,
                    Stream.concat(Stream.of(NodeRef.class), Arrays.stream(components.types()))
                            .toArray(Class<?>[]::new));
        } else {
            NodeLinks.unlinkOtherNodes(world, entity);
            world.despawn(entity);
        }
    }
}
