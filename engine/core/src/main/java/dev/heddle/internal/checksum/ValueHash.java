package dev.heddle.internal.checksum;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a value by its contents, never by {@code hashCode}, in time linear in the objects that it reaches and with no
 * recursion.
 *
 * <p>An object is hashed once its parts are. Those in or above a cycle never get there, so they are refined together
 * for a few rounds and then summed, each with its place. That covers each of their fields, and depends on no order of
 * discovery.
 */
public final class ValueHash {
    private static final int ROUNDS_FOR_CYCLES = 3;

    private static final class Node {
        final Parts parts;
        final long[] leafHashes;
        final @Nullable Node[] children;
        final List<Node> parents = new ArrayList<>(0);
        int unfinishedChildren;
        long hash;
        int depth;

        /** A hash of all the shortest ways to it from the root. */
        long place;

        Node(Object value) {
            parts = Parts.of(value);
            leafHashes = new long[parts.values().length];
            children = new Node[leafHashes.length];
        }

        long combine() {
            long combined = Hashes.then(parts.kind(), children.length);
            for (int index = 0; index < children.length; index++) {
                long part = children[index] != null ? children[index].hash : leafHashes[index];
                combined = parts.ordered() ? Hashes.then(combined, part) : combined + Hashes.mix(part + Hashes.GAMMA);
            }
            return Hashes.mix(combined);
        }
    }

    private final IdentityHashMap<Object, Node> byValue = new IdentityHashMap<>(2);
    private final List<Node> nodes = new ArrayList<>();

    private final Predicate<Class<?>> isLeftOut;

    private ValueHash(Predicate<Class<?>> isLeftOut) {
        this.isLeftOut = isLeftOut;
    }

    public static long of(Object value) {
        return of(value, type -> false);
    }

    /** The parts whose classes are left out count as null. */
    public static long of(Object value, Predicate<Class<?>> isLeftOut) {
        OptionalLong leaf = Leaves.hash(value);
        return leaf.isPresent() ? leaf.getAsLong() : new ValueHash(isLeftOut).ofGraph(value);
    }

    /** A hash of a type's name. */
    public static long ofType(Class<?> type) {
        return Leaves.ofType(type);
    }

    private long ofGraph(Object value) {
        Node root = nodeOf(value, 0);
        for (int index = 0; index < nodes.size(); index++) {
            link(nodes.get(index));
        }
        Deque<Node> ready = new ArrayDeque<>();
        for (Node node : nodes) {
            if (node.unfinishedChildren == 0) {
                ready.add(node);
            }
        }
        for (Node node = ready.poll(); node != null; node = ready.poll()) {
            node.hash = node.combine();
            for (Node parent : node.parents) {
                if (--parent.unfinishedChildren == 0) {
                    ready.add(parent);
                }
            }
        }
        return root.unfinishedChildren == 0 ? root.hash : ofCycles(root);
    }

    private Node nodeOf(Object value, int depth) {
        Node node = byValue.get(value);
        if (node == null) {
            node = new Node(value);
            node.depth = depth;
            byValue.put(value, node);
            nodes.add(node);
        }
        return node;
    }

    private void link(Node node) {
        for (int index = 0; index < node.children.length; index++) {
            Object held = node.parts.values()[index];
            Object part = held == null || isLeftOut.test(held.getClass()) ? null : held;
            OptionalLong leaf = Leaves.hash(part);
            if (leaf.isPresent()) {
                node.leafHashes[index] = leaf.getAsLong();
            } else {
                Node child = nodeOf(requireNonNull(part), node.depth + 1);
                if (child.depth > node.depth) {
                    child.place += Hashes.then(node.place, node.parts.ordered() ? index : -1);
                }
                node.children[index] = child;
                node.unfinishedChildren++;
                child.parents.add(node);
            }
        }
    }

    private long ofCycles(Node root) {
        List<Node> open =
                nodes.stream().filter(node -> node.unfinishedChildren > 0).toList();
        for (int round = 0; round < ROUNDS_FOR_CYCLES; round++) {
            long[] refined = open.stream().mapToLong(Node::combine).toArray();
            for (int index = 0; index < refined.length; index++) {
                open.get(index).hash = refined[index];
            }
        }
        return Hashes.then(
                root.hash,
                open.stream()
                        .mapToLong(node -> Hashes.then(node.place, node.hash))
                        .sum());
    }
}
