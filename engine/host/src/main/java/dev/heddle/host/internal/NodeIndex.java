package dev.heddle.host.internal;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The resource that finds a node's entity.
 *
 * <p>No snapshot can hold a node, so its codec restores an empty index, which {@linkplain #awaitsMirror awaits the
 * mirror}. An {@code afterRestore} listener would tell the mirror too late: an earlier one may despawn an entity, whose
 * node must still go.
 */
public final class NodeIndex {
    /** Files hold these records by their names and those of their fields. */
    public sealed interface StandIn {}

    /** What the first release saved. */
    record Saved() implements StandIn {}

    /**
     * Two orders of the entities, which the app's past decides and the host's tree does not show.
     *
     * @param placed as their nodes were placed, which tells siblings of one name apart
     * @param inTreeCopy as the mirror's copy of the tree has them, which decides the order in which siblings leave
     */
    public record SavedOrder(List<Entity> placed, List<Entity> inTreeCopy) implements StandIn {}

    // Keeps checksums from walking into the host.
    private final transient Map<Object, Entity> entities = new LinkedHashMap<>();

    private final transient Set<Object> givenByHand = new LinkedHashSet<>();
    private final transient SavedOrder savedOrder;
    private transient @Nullable Supplier<List<Entity>> treeCopyOrder;
    private final transient Map<Entity, Object> despawnedEarly = new LinkedHashMap<>();
    private final transient Consumer<String> gaps;

    /** An index with no nodes, which tells a recording of its gaps. */
    public NodeIndex(@Nullable StandIn restored, Consumer<String> gaps) {
        savedOrder = restored instanceof SavedOrder order ? order : new SavedOrder(List.of(), List.of());
        this.gaps = gaps;
    }

    public StandIn save() {
        // One that was restored and has not met its nodes yet passes on what it was given.
        if (entities.isEmpty()) {
            return savedOrder;
        }
        return new SavedOrder(List.copyOf(entities.values()), treeCopyOrder == null ? List.of() : treeCopyOrder.get());
    }

    /** True in a new app and after a restore, until the mirror has begun to give the entities their nodes. */
    public boolean awaitsMirror() {
        return treeCopyOrder == null;
    }

    /** Ends the wait for the mirror, which gives the order of the entities in its copy of the tree. */
    public void attachMirror(Supplier<List<Entity>> order) {
        treeCopyOrder = order;
        despawnedEarly.clear();
    }

    /**
     * The entities that were despawned during the wait for the mirror, each with its place in the tree. They are kept
     * here so that another restore undoes them too.
     */
    public Map<Entity, Object> despawnedEarly() {
        return despawnedEarly;
    }

    /** The order of the entities in the snapshot that this index is from. */
    public SavedOrder savedOrder() {
        return savedOrder;
    }

    /** Each node and its entity, in the order in which they were placed. It is a view. */
    public Map<Object, Entity> entities() {
        return Collections.unmodifiableMap(entities);
    }

    /** Hosts put a node that moves after its new siblings, so it goes last here too. */
    public void moved(Object node) {
        Entity entity = entities.remove(node);
        if (entity != null) {
            entities.put(node, entity);
        }
    }

    public void noteUseOfNodes() {
        gaps.accept("The app used Nodes, and a replay has no nodes. Do that in the source of an External.");
    }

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
