package dev.heddle.internal.schema.hash;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hashes values by their contents, never by {@code hashCode}, in time linear in the objects that they reach and with no
 * deep recursion. An instance remembers the large objects that it has met, so that one which many values share is
 * walked once. It therefore serves one pass over a world, during which nothing may change.
 *
 * <p>Most values are left to {@link TreeHash}. In the others, an object is hashed once its parts are. Those in or above
 * a cycle never get there, and are called open. They are refined together for a few rounds and then summed, each with
 * its place, which is a hash of all the shortest ways to it from the root. That covers each of their fields, and
 * depends on no order of discovery.
 */
public final class ValueHash {
    private static final int ROUNDS_FOR_CYCLES = 3;

    private static final class Node {
        final Object value;
        final Parts parts;
        final long[] leafHashes;
        final @Nullable Node[] children;
        final List<Node> parents = new ArrayList<>(0);
        int unfinishedChildren;
        int weight;
        long hash;

        /** For an open node, its hash before the first round and after each. */
        long @Nullable [] byRound;

        Node(Object value, Parts parts) {
            this.value = value;
            this.parts = parts;
            leafHashes = new long[parts.values().length];
            children = new Node[leafHashes.length];
            weight = children.length;
        }

        long combine(int round) {
            long combined = parts.start();
            for (int index = 0; index < children.length; index++) {
                Node child = children[index];
                long part =
                        child == null ? leafHashes[index] : child.byRound == null ? child.hash : child.byRound[round];
                combined = parts.then(combined, part);
            }
            return Hashes.mix(combined);
        }
    }

    private final Predicate<Class<?>> isLeftOut;
    private final IdentityHashMap<Object, Long> largeObjects = new IdentityHashMap<>(2);
    private final IdentityHashMap<Object, Node> openNodes = new IdentityHashMap<>(2);

    /** For some open nodes at some places, the sum over them and all that they reach. */
    private final Map<Map<Node, Long>, Long> sumsFromLevels = new HashMap<>();

    public final TreeHash trees;

    /** The parts whose classes are left out count as null. */
    public ValueHash(Predicate<Class<?>> isLeftOut) {
        this.isLeftOut = isLeftOut;
        trees = new TreeHash(isLeftOut, largeObjects, openNodes);
    }

    public long hash(Object value) {
        long hash = trees.ofRoot(value);
        return trees.gaveUp() ? ofGraph(value) : hash;
    }

    /** The way that works for any value. */
    long ofGraph(Object value) {
        OptionalLong known = withoutWalking(value);
        if (known.isPresent()) {
            return known.getAsLong();
        }
        IdentityHashMap<Object, Node> found = new IdentityHashMap<>(2);
        List<Node> nodes = new ArrayList<>();
        Node root = nodeOf(value, found, nodes);
        for (int index = 0; index < nodes.size(); index++) {
            link(nodes.get(index), found, nodes);
        }
        finishWhatCanBe(nodes);
        if (root.unfinishedChildren == 0) {
            return root.hash;
        }
        refine(nodes.stream().filter(node -> node.unfinishedChildren > 0).toList());
        return Hashes.then(root.hash, sumWithPlaces(root, found));
    }

    private OptionalLong withoutWalking(@Nullable Object value) {
        Long remembered = largeObjects.isEmpty() ? null : largeObjects.get(value);
        return remembered != null ? OptionalLong.of(remembered) : LeafHash.hash(value, largeObjects);
    }

    private Node nodeOf(Object value, IdentityHashMap<Object, Node> found, List<Node> nodes) {
        Node node = found.getOrDefault(value, openNodes.get(value));
        if (node == null) {
            node = new Node(value, trees.handOver(value));
            found.put(value, node);
            nodes.add(node);
        }
        return node;
    }

    private void link(Node node, IdentityHashMap<Object, Node> found, List<Node> nodes) {
        for (int index = 0; index < node.children.length; index++) {
            Object held = node.parts.values()[index];
            Object part = held == null || isLeftOut.test(held.getClass()) ? null : held;
            OptionalLong known = withoutWalking(part);
            if (known.isPresent()) {
                node.leafHashes[index] = known.getAsLong();
            } else {
                Node child = nodeOf(requireNonNull(part), found, nodes);
                node.children[index] = child;
                node.unfinishedChildren++;
                child.parents.add(node);
            }
        }
    }

    private void finishWhatCanBe(List<Node> nodes) {
        Deque<Node> ready = new ArrayDeque<>();
        for (Node node : nodes) {
            if (node.unfinishedChildren == 0) {
                ready.add(node);
            }
        }
        for (Node node = ready.poll(); node != null; node = ready.poll()) {
            node.hash = node.combine(0);
            if (node.weight >= TreeHash.PARTS_WORTH_REMEMBERING) {
                largeObjects.put(node.value, node.hash);
            }
            for (Node parent : node.parents) {
                parent.weight = Math.min(TreeHash.PARTS_WORTH_REMEMBERING, parent.weight + node.weight);
                if (--parent.unfinishedChildren == 0) {
                    ready.add(parent);
                }
            }
        }
    }

    private void refine(List<Node> open) {
        for (Node node : open) {
            node.byRound = new long[ROUNDS_FOR_CYCLES + 1];
            openNodes.put(node.value, node);
        }
        for (int round = 0; round < ROUNDS_FOR_CYCLES; round++) {
            for (Node node : open) {
                node.hash = node.combine(round);
                requireNonNull(node.byRound)[round + 1] = node.hash;
            }
        }
    }

    /**
     * Goes through the open nodes breadth first. Nodes that an earlier value led to cannot reach those that were found
     * just now. So if the walk steps from new nodes only to old nodes only, the rest of the sum depends on nothing but
     * that level, and the next value that holds the same cycle in the same way can reuse it.
     */
    private long sumWithPlaces(Node root, IdentityHashMap<Object, Node> found) {
        Set<Node> seen = new HashSet<>();
        Map<Node, Long> level = Map.of(root, 0L);
        long sum = 0;
        while (!level.isEmpty() && level.keySet().stream().allMatch(node -> found.containsKey(node.value))) {
            sum += sumOf(level);
            level = levelAfter(level, seen);
        }
        return sum
                + (level.keySet().stream().anyMatch(node -> found.containsKey(node.value))
                        ? sumFrom(level, seen)
                        : sumsFromLevels.computeIfAbsent(level, first -> sumFrom(first, seen)));
    }

    private static long sumFrom(Map<Node, Long> first, Set<Node> seen) {
        long sum = 0;
        for (Map<Node, Long> level = first; !level.isEmpty(); level = levelAfter(level, seen)) {
            sum += sumOf(level);
        }
        return sum;
    }

    private static long sumOf(Map<Node, Long> level) {
        return level.entrySet().stream()
                .mapToLong(placed -> Hashes.then(placed.getValue(), placed.getKey().hash))
                .sum();
    }

    /** The open nodes that are one step further from the root, with their places. */
    private static Map<Node, Long> levelAfter(Map<Node, Long> level, Set<Node> seen) {
        seen.addAll(level.keySet());
        Map<Node, Long> next = new HashMap<>();
        level.forEach((node, place) -> {
            for (int index = 0; index < node.children.length; index++) {
                Node child = node.children[index];
                if (child != null && child.byRound != null && !seen.contains(child)) {
                    next.merge(child, Hashes.then(place, node.parts.ordered() ? index : -1), Long::sum);
                }
            }
        });
        return next;
    }
}
