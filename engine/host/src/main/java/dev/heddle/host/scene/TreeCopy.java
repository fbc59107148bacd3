package dev.heddle.host.scene;

import dev.heddle.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shape of the host's tree as of the last drain. A destroyed node cannot be asked for its children, and systems may
 * change the entities' links, so neither could say what has left.
 *
 * <p>An update only reads the host, and looks only at the reported nodes, their ancestors and their descendants.
 */
final class TreeCopy<N> {
    /**
     * What an update found.
     *
     * @param present the reported nodes that are in the tree and their descendants, parents first
     * @param departed what is no longer in the tree, children first
     * @param outside the reported nodes that are not in the tree, whether or not they ever were
     */
    record Survey<N>(Set<Branch<N>> present, List<Branch<N>> departed, List<N> outside) {}

    private final SceneHost<N> host;
    private final Map<N, Branch<N>> branches = new HashMap<>();

    TreeCopy(SceneHost<N> host) {
        this.host = host;
    }

    @Nullable
    Branch<N> find(N node) {
        return branches.get(node);
    }

    /** Adds a node with no report, under one that it has already. */
    Branch<N> add(N node, @Nullable N parent) {
        Branch<N> branch = new Branch<>(node);
        branch.moveUnder(parent == null ? null : branches.get(parent));
        branches.put(node, branch);
        return branch;
    }

    /** The entities, with siblings in the order in which the copy has them. */
    List<Entity> entities() {
        return branches.values().stream()
                .filter(branch -> branch.parent == null)
                .flatMap(TreeCopy::below)
                .map(branch -> branch.entity)
                .filter(Objects::nonNull)
                .toList();
    }

    private static <N> Stream<Branch<N>> below(Branch<N> top) {
        List<Branch<N>> all = new ArrayList<>(top.children);
        for (int index = 0; index < all.size(); index++) {
            all.addAll(all.get(index).children);
        }
        return all.stream();
    }

    Survey<N> update(Set<N> placed) {
        Set<Branch<N>> present = new LinkedHashSet<>();
        List<N> outside = new ArrayList<>();
        for (N node : placed) {
            if (!present.contains(branches.get(node))) {
                N top = highestChangeAbove(node, placed);
                if (top == null) {
                    outside.add(node);
                } else {
                    visit(top, placed, present);
                }
            }
        }
        // Only now, as what has moved out of a detached subtree must be in its new place first.
        List<Branch<N>> cut = new ArrayList<>();
        outside.stream().map(branches::get).filter(Objects::nonNull).forEach(cut::add);
        present.forEach(branch -> branch.children.stream()
                .filter(child -> !present.contains(child))
                .forEach(cut::add));
        return new Survey<>(present, forget(cut), outside);
    }

    /** The node or ancestor from which the copy may be out of date, or null if the node is not in the tree. */
    private @Nullable N highestChangeAbove(N node, Set<N> placed) {
        N root = host.root();
        N highest = node;
        for (N at = node; at != null && host.isAlive(at); at = host.parentOf(at)) {
            if (placed.contains(at) || !branches.containsKey(at)) {
                highest = at;
            }
            if (at.equals(root)) {
                return highest;
            }
        }
        return null;
    }

    private void visit(N top, Set<N> placed, Set<Branch<N>> present) {
        Deque<Branch<N>> waiting = new ArrayDeque<>();
        waiting.push(place(top, top.equals(host.root()) ? null : branches.get(host.parentOf(top)), placed));
        while (!waiting.isEmpty()) {
            Branch<N> branch = waiting.pop();
            if (present.add(branch)) {
                List<? extends N> children = List.copyOf(host.childrenOf(branch.node));
                for (int index = children.size() - 1; index >= 0; index--) {
                    if (host.isAlive(children.get(index))) {
                        waiting.push(place(children.get(index), branch, placed));
                    }
                }
            }
        }
    }

    private Branch<N> place(N node, @Nullable Branch<N> parent, Set<N> placed) {
        Branch<N> known = branches.get(node);
        Branch<N> branch = known != null ? known : new Branch<>(node);
        if (known == null || placed.contains(node)) {
            branch.excluded = host.isExcluded(node);
            branch.untried = true;
            branches.put(node, branch);
        }
        branch.moveUnder(parent);
        return branch;
    }

    private List<Branch<N>> forget(List<Branch<N>> cut) {
        List<Branch<N>> gone = new ArrayList<>();
        Deque<Branch<N>> waiting = new ArrayDeque<>(cut);
        while (!waiting.isEmpty()) {
            Branch<N> branch = waiting.pop();
            if (branches.remove(branch.node) != null) {
                gone.add(branch);
                branch.children.forEach(waiting::push);
            }
        }
        cut.forEach(branch -> branch.moveUnder(null));
        Collections.reverse(gone);
        return gone;
    }
}
