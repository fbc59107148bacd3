package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.NodeRefs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node of each restored entity, by its {@link Place}. It changes neither the world nor the host.
 *
 * <p>If the tree of the latest drain is the one that was saved, each entity goes to its node in that tree. Whatever the
 * host has reported since then applies as usual, so a node that has just been moved or renamed keeps its entity, as it
 * would have without the restore. Otherwise, or if a new node has taken an entity's place, as when a level is loaded
 * again, the tree as it is now decides. Either way, siblings of one name are paired in order.
 */
final class Reunion<N> {
    /** A node and its entity, which may have been despawned since the restore. */
    record Match<N>(N node, N parent, Entity entity, String name) {}

    private final SceneHost<N> host;
    private final Carriers<N> carriers;

    /** In the order in which they had been placed. */
    private final Map<Entity, Place> restored = new LinkedHashMap<>();

    /** The nodes of the present tree that no entity is waiting for, without their descendants. */
    final List<N> strangers = new ArrayList<>();

    /** A snapshot of the first release has none, and its entities are left to the drain. */
    boolean hasReferences;

    Reunion(SceneHost<N> host, Carriers<N> carriers, World world, Map<Entity, Place> despawned) {
        this.host = host;
        this.carriers = carriers;
        Map<Entity, Place> places = new HashMap<>();
        Query query = world.query().includeDisabled();
        Read<Place> place = query.read(Place.class);
        Read<NodeRef> reference = query.readOptional(NodeRef.class);
        query.forEach(row -> {
            if (!reference.has(row) || NodeRefs.lacksNode(reference.get(row))) {
                places.put(row.entity(), place.get(row));
                hasReferences |= reference.has(row);
            }
        });
        places.putAll(despawned);
        Stream.concat(
                        world.resource(NodeIndex.class).savedOrder().placed().stream(),
                        places.keySet().stream().sorted())
                .filter(places::containsKey)
                .forEach(entity -> restored.putIfAbsent(entity, places.get(entity)));
    }

    /** Matches in the order in which a list has their entities. */
    static <N> List<Match<N>> sorted(List<Match<N>> matches, List<Entity> order) {
        Map<Entity, Integer> ranks = ranksOf(order);
        return matches.stream()
                .sorted(Comparator.comparing(match -> ranks.getOrDefault(match.entity, 0)))
                .toList();
    }

    /** The matches in the host's tree as it is now, parents first. */
    List<Match<N>> inPresentTree() {
        Walk walk = new Walk();
        for (Fork<N> parent = walk.next(); parent != null; parent = walk.next()) {
            for (N child : List.copyOf(host.childrenOf(parent.node))) {
                if (host.isAlive(child)
                        && !(wouldBeMirrored(child)
                                && walk.match(child, parent, new NodeName(host.nameOf(child)).value()))) {
                    strangers.add(child);
                }
            }
        }
        return walk.matches;
    }

    private boolean wouldBeMirrored(N node) {
        return !host.isExcluded(node) && carriers.typeAmong(host.typesOf(node)) == null;
    }

    /** The matches in the tree of the latest drain, or null unless that has exactly the restored entities. */
    @Nullable
    List<Match<N>> inFormerTree(TreeCopy<N> tree, NodeIndex formerIndex) {
        Map<Object, Integer> ranks = ranksOf(formerIndex.entities().keySet());
        Walk walk = new Walk();
        for (Fork<N> parent = walk.next(); parent != null; parent = walk.next()) {
            Branch<N> branch = tree.find(parent.node);
            if (branch == null) {
                return null;
            }
            branch.children.stream()
                    .filter(child -> child.lostEntity != null)
                    .forEach(child -> walk.parents.add(new Fork<>(child.node, child.lostEntity)));
            List<Branch<N>> mirrored = branch.children.stream()
                    .filter(child -> child.entity != null)
                    .sorted(Comparator.comparing(child -> ranks.getOrDefault(child.node, 0)))
                    .toList();
            for (Branch<N> child : mirrored) {
                if (!walk.match(child.node, parent, child.name)) {
                    return null;
                }
            }
        }
        return walk.matches.size() == restored.size() ? walk.matches : null;
    }

    private static <T> Map<T, Integer> ranksOf(Iterable<T> inOrder) {
        Map<T, Integer> ranks = new HashMap<>();
        inOrder.forEach(item -> ranks.put(item, ranks.size()));
        return ranks;
    }

    private record Fork<N>(N node, @Nullable Entity entity) {}

    /** Goes down from the root, through the nodes that have found their entities. */
    private final class Walk {
        final List<Match<N>> matches = new ArrayList<>();
        private final Map<Place, Queue<Entity>> waiting = new HashMap<>();
        final Deque<Fork<N>> parents = new ArrayDeque<>();

        Walk() {
            restored.forEach((entity, place) ->
                    waiting.computeIfAbsent(place, unused -> new ArrayDeque<>()).add(entity));
            parents.add(new Fork<>(host.root(), null));
        }

        @Nullable
        Fork<N> next() {
            return parents.poll();
        }

        boolean match(N node, Fork<N> parent, String name) {
            Queue<Entity> there = waiting.get(new Place(parent.entity, name));
            Entity entity = there == null ? null : there.poll();
            if (entity != null) {
                matches.add(new Match<>(node, parent.node, entity, name));
                parents.add(new Fork<>(node, entity));
            }
            return entity != null;
        }
    }
}
