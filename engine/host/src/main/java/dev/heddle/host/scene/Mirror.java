package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

import dev.heddle.Removed;
import dev.heddle.SystemSetup;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.Bindings;
import dev.heddle.host.internal.binding.LoggedWorld;
import dev.heddle.host.internal.binding.NodeRefs;
import dev.heddle.host.internal.binding.Unbound;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One app's mirror: what the host changes reaches the entities through a {@link Drain}, and a despawn reaches the host
 * at once. All of it runs in {@link LoggedWorld#withHost}, so a replay leaves it untouched.
 */
final class Mirror<N> {
    private final SceneHost<N> host;
    private final NodeComponents<N> components;
    private final Carriers<N> carriers;
    private final Reports<N> reports = new Reports<>();
    private TreeCopy<N> tree;

    /** The index that the copy agrees with. Just after a restore, it is still the former one. */
    private @Nullable NodeIndex index;

    private Orphans orphans = new Orphans();

    /** Whether the next drain must look for orphans in the world. */
    private boolean hasOrphans;

    private @Nullable Drain<N> running;

    Mirror(SceneHost<N> host, NodeComponents<N> components, Carriers<N> carriers) {
        this.host = host;
        this.components = components;
        this.carriers = carriers;
        tree = new TreeCopy<>(host);
    }

    /** Gives restored entities their nodes back, with no change that a system or a user's observer could see. */
    Runnable reunite(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system, components.types());
        Bindings bindings = new Bindings(system, world);
        return () -> {
            if (bindings.index().awaitsMirror()) {
                world.withHost(() -> reunite(world, bindings));
            }
        };
    }

    private void reunite(LoggedWorld world, Bindings bindings) {
        Reunion<N> reunion = new Reunion<>(
                host, carriers, world.view(), despawnedEarly(bindings.index()).places());
        if (!reunion.hasReferences) {
            return;
        }
        reports.poll(host);
        List<Reunion.Match<N>> present = reunion.inPresentTree();
        List<Reunion.Match<N>> former = index == null ? null : reunion.inFormerTree(tree, index);
        boolean goesOn = former != null && present.stream().allMatch(match -> tree.find(match.node()) != null);
        if (!goesOn) {
            plant(present, reunion.strangers);
        }
        follow(bindings.index());
        orphans = new Orphans();
        hasOrphans = true;
        List<Reunion.Match<N>> matches = former != null && goesOn ? former : present;
        NodeIndex.SavedOrder order = bindings.index().savedOrder();
        Reunion.sorted(matches, order.inTreeCopy())
                .forEach(match -> requireNonNull(tree.find(match.node())).restore(match.entity()));
        Failures failures = new Failures();
        Reunion.sorted(matches, order.placed()).forEach(failures.guard(match -> rebind(match, world, bindings)));
        failures.rethrow();
    }

    /** Starts the copy again with the nodes that have entities, and leaves the others to the drain. */
    private void plant(List<Reunion.Match<N>> matches, List<N> strangers) {
        tree = new TreeCopy<>(host);
        tree.add(host.root(), null);
        matches.forEach(match -> tree.add(match.node(), match.parent()).name = match.name());
        // A host that has just built its scene reports all of it, which would change the order of what is really new.
        reports.placed.removeIf(node -> tree.find(node) != null);
        reports.placed.addAll(strangers);
    }

    private void rebind(Reunion.Match<N> match, LoggedWorld world, Bindings bindings) {
        Branch<N> branch = requireNonNull(tree.find(match.node()));
        if (!world.has(match.entity(), Place.class)) {
            // It was despawned between the restore and this frame.
            destroy(branch.node);
            return;
        }
        try {
            bindings.rebind(match.entity(), branch.node);
        } catch (RuntimeException thrown) {
            branch.entity = null;
            reports.placed.add(branch.node);
            throw thrown;
        }
    }

    Runnable drain(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system, components.types());
        Bindings bindings = new Bindings(system, world);
        return world.bodyWithHost(() -> {
            reports.poll(host);
            if (bindings.index().awaitsMirror()) {
                tree = new TreeCopy<>(host);
                reports.placed.add(host.root());
                hasOrphans = true;
            }
            if (hasOrphans || !reports.isEmpty()) {
                apply(world, bindings);
            }
        });
    }

    private void apply(LoggedWorld world, Bindings bindings) {
        reportDeadAmong(bindings.index().givenByHand());
        TreeCopy.Survey<N> survey = tree.update(reports.placed);
        List<Branch<N>> renamed = reports.renamed.stream()
                .map(tree::find)
                .filter(Objects::nonNull)
                .toList();
        reports.startOver();
        if (bindings.index().awaitsMirror()) {
            orphans = despawnedEarly(bindings.index());
            follow(bindings.index());
        }
        if (hasOrphans) {
            hasOrphans = false;
            orphans.addAllIn(world.view());
        }
        Drain<N> drain = new Drain<>(world, bindings, host, components, orphans);
        running = drain;
        try {
            drain.apply(survey, renamed, carriers, reports);
        } finally {
            running = null;
        }
    }

    private void follow(NodeIndex current) {
        index = current;
        current.attachMirror(tree::entities);
    }

    /** Such nodes may be outside the tree, where the report of a destroyed ancestor does not lead to them. */
    private void reportDeadAmong(Set<Object> nodes) {
        if (!nodes.isEmpty() && !reports.placed.stream().allMatch(host::isAlive)) {
            nodes.stream()
                    .map(NodeIndex::<N>cast)
                    .filter(node -> !host.isAlive(node))
                    .forEach(reports.placed::add);
        }
    }

    /** An entity that is despawned between a restore and the next frame has no node yet, but its node must still go. */
    Consumer<Removed<Place>> onPlaceRemoved(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system);
        Bindings bindings = new Bindings(system, world);
        return removed -> world.withHost(() -> {
            if (bindings.index().awaitsMirror()) {
                bindings.index().despawnedEarly().put(removed.entity(), removed.value());
            }
        });
    }

    private static Orphans despawnedEarly(NodeIndex restored) {
        Orphans despawned = new Orphans();
        restored.despawnedEarly().forEach((entity, place) -> despawned.add((Place) place, entity));
        return despawned;
    }

    Consumer<Unbound> onUnbound(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system, components.types());
        return unbound -> world.withHost(() -> {
            if (NodeRefs.lacksNode(unbound.reference())) {
                return;
            }
            N node = NodeIndex.cast(unbound.reference().node());
            if (running != null && running.isLeaving(node)) {
                return;
            }
            Branch<N> branch = tree.find(node);
            boolean wasMirrored = branch != null && branch.entity != null;
            try {
                destroy(node);
            } finally {
                if (wasMirrored) {
                    world.remove(unbound.entity(), components.types());
                }
            }
        });
    }

    private void destroy(N node) {
        Branch<N> branch = tree.find(node);
        if (branch != null) {
            branch.lostEntity = branch.entity;
            branch.entity = null;
            branch.doomed = true;
        }
        if (host.isAlive(node)) {
            host.destroy(node);
        }
    }
}
