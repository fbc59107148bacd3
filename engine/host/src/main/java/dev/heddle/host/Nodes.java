package dev.heddle.host;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.host.internal.NodeIndex;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Leads from references to nodes, and from nodes to entities.
 *
 * <p>It works on the driving thread, where the system or world that it was made from does, outside parallel loops, and
 * throws {@link IllegalStateException} otherwise. It also throws that if the app has no plugin that works with nodes.
 *
 * <p>A replay has no nodes. So in an app that is recorded, use it in the source of an {@link dev.heddle.External} or
 * between frames; any other use is a gap in the log.
 *
 * @param <N> the type of the nodes
 */
public final class Nodes<N> {
    private final Host<N> host;
    private final Supplier<NodeIndex> index;

    private Nodes(Host<N> host, Supplier<NodeIndex> index) {
        this.host = requireNonNull(host, "The host is null.");
        this.index = index;
    }

    /**
     * Declares that a system touches the host. It then runs on the driving thread, and in the stage's total order with
     * all others that do.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public static <N> Nodes<N> of(SystemSetup system, Host<N> host) {
        WriteResource<NodeIndex> resource = NodeIndex.declareHostAccess(system);
        return new Nodes<>(host, () -> {
            NodeIndex index = resource.find().orElseThrow(Nodes::noPlugin);
            requireOutsideParallelLoop(resource::markChanged);
            return index;
        });
    }

    /** For code that has direct access. Any thread may make one. */
    public static <N> Nodes<N> of(World world, Host<N> host) {
        requireNonNull(world, "The world is null.");
        return new Nodes<>(host, () -> {
            NodeIndex index = world.findResource(NodeIndex.class).orElseThrow(Nodes::noPlugin);
            requireOutsideParallelLoop(world::query);
            return index;
        });
    }

    /** The node, or null if it has been destroyed, or the reference is from a snapshot or a log and has none. */
    public @Nullable N nodeOf(NodeRef reference) {
        requireNonNull(reference, "The reference is null. Ask first whether the entity has a NodeRef.");
        index.get().noteUseOfNodes();
        Object node = reference.node;
        return node != null && host.isAlive(NodeIndex.cast(node)) ? NodeIndex.cast(node) : null;
    }

    /** The node's entity, in constant time, or null if it has none. */
    public @Nullable Entity entityOf(N node) {
        NodeIndex nodes = index.get();
        nodes.noteUseOfNodes();
        return nodes.entityOf(requireNonNull(node, "The node is null."));
    }

    private static void requireOutsideParallelLoop(Runnable refusedThere) {
        try {
            refusedThere.run();
        } catch (IllegalStateException inParallelLoop) {
            throw new IllegalStateException(
                    "Nodes is used in a parallel loop, but the host belongs to the driving thread."
                            + " Use forEach instead.",
                    inParallelLoop);
        }
    }

    private static IllegalStateException noPlugin() {
        return new IllegalStateException(
                "The app keeps no nodes. Add SceneMirror, or another plugin that takes a host, to its builder.");
    }
}
