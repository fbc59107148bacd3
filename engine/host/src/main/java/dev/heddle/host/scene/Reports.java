package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.Set;

/** The host's reports, kept until a drain has surveyed them, so that a host that throws loses none. */
final class Reports<N> implements TreeChanges<N> {
    // New sets each time, since clearing one costs as much as the largest burst that it ever held.
    Set<N> placed = new LinkedHashSet<>();
    Set<N> renamed = new LinkedHashSet<>();
    private boolean polling;

    void poll(SceneHost<N> host) {
        polling = true;
        try {
            host.pollTreeChanges(this);
        } finally {
            polling = false;
        }
    }

    boolean isEmpty() {
        return placed.isEmpty() && renamed.isEmpty();
    }

    void startOver() {
        placed = new LinkedHashSet<>();
        renamed = new LinkedHashSet<>();
    }

    @Override
    public void placed(N node) {
        placed.add(check(node));
    }

    @Override
    public void renamed(N node) {
        renamed.add(check(node));
    }

    private N check(N node) {
        if (!polling) {
            throw new IllegalStateException(
                    "A tree change is reported outside pollTreeChanges. Queue it until the next call.");
        }
        return requireNonNull(node, "The node is null.");
    }
}
