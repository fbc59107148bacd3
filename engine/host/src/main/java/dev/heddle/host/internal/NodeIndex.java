package dev.heddle.host.internal;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The resource that finds a node's entity.
 *
 * <p>No snapshot can hold a node, so a restore brings a new, empty index. The parts notice a restore by that.
 */
public final class NodeIndex {
    /** Files hold this record by its name. */
    public record Saved() {}

    // Keeps checksums from walking into the host.
    private final transient Map<Object, Entity> entities = new HashMap<>();

    private final transient Set<Object> givenByHand = new LinkedHashSet<>();

    /**
     * Two systems on the driver can still run in either order, unless they conflict. This resource stands in for the
     * host.
     */
    public static WriteResource<NodeIndex> declareHostAccess(SystemSetup system) {
        return system.onDriverThread().writeResource(NodeIndex.class);
    }

    /** A node of another type fails at the host's first call, with both types named. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <N> N cast(Object node) {
        return (N) node;
    }

    public @Nullable Entity entityOf(Object node) {
        return entities.get(node);
    }

    public void add(Object node, Entity entity) {
        entities.put(node, entity);
    }

    /** Those of its nodes whose references users have put on entities themselves. */
    public Set<Object> givenByHand() {
        return givenByHand;
    }

    /** Says whether the node belonged to that entity. */
    public boolean remove(Object node, Entity entity) {
        boolean belonged = entities.remove(node, entity);
        if (belonged) {
            givenByHand.remove(node);
        }
        return belonged;
    }
}
