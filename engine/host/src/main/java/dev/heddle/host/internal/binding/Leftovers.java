package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.host.Host;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.NodeIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Settles the restored references for which the mirror has found no node, so that no system meets one. An entity that
 * had been given a node by hand in this very app gets it back, if it lives. Any other loses its reference.
 */
final class Leftovers {
    private final Host<?> host;
    private Consumer<String> gaps = sentence -> {};

    /** The index of the latest frame, which still has the nodes that a restore has taken from the entities. */
    private @Nullable NodeIndex known;

    private boolean isSettled;

    Leftovers(Host<?> host) {
        this.host = host;
    }

    NodeIndex newIndex(NodeIndex.@Nullable StandIn restored) {
        return new NodeIndex(restored, sentence -> gaps.accept(sentence));
    }

    void afterRestore() {
        isSettled = false;
    }

    Runnable system(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system);
        Bindings bindings = new Bindings(system, world);
        gaps = world::reportGap;
        return () -> {
            if (!isSettled) {
                world.withHost(() -> settle(world, bindings));
            }
        };
    }

    private static <N> Map<Entity, Object> livingByHand(NodeIndex index, Host<N> host) {
        Map<Entity, Object> nodes = new HashMap<>();
        index.givenByHand().stream()
                .filter(node -> host.isAlive(NodeIndex.cast(node)))
                .forEach(node -> nodes.put(index.entityOf(node), node));
        return nodes;
    }

    private void settle(LoggedWorld world, Bindings bindings) {
        isSettled = true;
        NodeIndex former = known;
        known = bindings.index();
        Map<Entity, Object> formerNodes = former == null ? Map.of() : livingByHand(former, host);
        Query query = world.view().query().includeDisabled();
        Read<NodeRef> reference = query.read(NodeRef.class);
        List<Entity> waiting = new ArrayList<>();
        query.forEach(row -> {
            if (NodeRefs.lacksNode(reference.get(row))) {
                waiting.add(row.entity());
            }
        });
        Failures failures = new Failures();
        waiting.forEach(failures.guard(entity -> {
            Object node = formerNodes.get(entity);
            if (!NodeRefs.lacksNode(world.get(entity, NodeRef.class))) {
                // An observer of an earlier one has dealt with it.
                return;
            }
            if (node == null || bindings.index().entityOf(node) != null) {
                world.remove(entity, NodeRef.class);
            } else {
                bindings.index().givenByHand().add(node);
                bindings.rebind(entity, node);
            }
        }));
        failures.rethrow();
    }
}
