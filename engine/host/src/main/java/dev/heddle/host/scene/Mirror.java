package dev.heddle.host.scene;

import dev.heddle.Removed;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.Bindings;
import dev.heddle.host.internal.binding.Unbound;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One app's mirror: what the host changes reaches the entities through a {@link Drain}, and a despawn reaches the host
 * at once.
 */
final class Mirror<N> {
    private final SceneHost<N> host;
    private final NodeComponents<N> components;
    private final Carriers<N> carriers;
    private final Reports<N> reports = new Reports<>();
    private TreeCopy<N> tree;

    /** The index that the copy agrees with. Any other means the first drain, or a restore. */
    private @Nullable NodeIndex index;

    private Orphans orphans = new Orphans();

    /** The index of the restore that the orphans are from. */
    private @Nullable NodeIndex orphansIndex;

    private @Nullable Drain<N> running;

    Mirror(SceneHost<N> host, NodeComponents<N> components, Carriers<N> carriers) {
        this.host = host;
        this.components = components;
        this.carriers = carriers;
        tree = new TreeCopy<>(host);
    }

    Runnable drain(SystemSetup system) {
        World world = system.world();
        Bindings bindings = new Bindings(system);
        return () -> {
            reports.poll(host);
            boolean rescans = bindings.index() != index;
            if (rescans) {
                tree = new TreeCopy<>(host);
                reports.placed.add(host.root());
            }
            if (!reports.isEmpty()) {
                apply(world, bindings, rescans);
            }
        };
    }

    private void apply(World world, Bindings bindings, boolean rescans) {
        reportDeadAmong(bindings.index().givenByHand());
        TreeCopy.Survey<N> survey = tree.update(reports.placed);
        List<Branch<N>> renamed = reports.renamed.stream()
                .map(tree::find)
                .filter(Objects::nonNull)
                .toList();
        reports.startOver();
        index = bindings.index();
        if (rescans) {
            orphansOf(index).addAllIn(world);
        }
        Drain<N> drain = new Drain<>(world, bindings, host, components, orphansOf(index));
        running = drain;
        try {
            drain.apply(survey, renamed, carriers, reports);
        } finally {
            running = null;
        }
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

    /**
     * An entity that is despawned between a restore and the next drain has no reference, but its node must still go.
     */
    Consumer<Removed<Place>> onPlaceRemoved(SystemSetup system) {
        Bindings bindings = new Bindings(system);
        return removed -> {
            if (bindings.index() != index) {
                orphansOf(bindings.index()).add(removed.value(), removed.entity());
            }
        };
    }

    private Orphans orphansOf(NodeIndex current) {
        if (orphansIndex != current) {
            orphansIndex = current;
            orphans = new Orphans();
        }
        return orphans;
    }

    Consumer<Unbound> onUnbound(SystemSetup system) {
        World world = system.world();
        return unbound -> {
            N node = NodeIndex.cast(unbound.node());
            if (running != null && running.isLeaving(node)) {
                return;
            }
            Branch<N> branch = tree.find(node);
            boolean wasMirrored = branch != null && branch.entity != null;
            if (branch != null) {
                branch.entity = null;
                branch.doomed = true;
            }
            try {
                if (host.isAlive(node)) {
                    host.destroy(node);
                }
            } finally {
                if (wasMirrored) {
                    world.remove(unbound.entity(), components.types());
                }
            }
        };
    }
}
