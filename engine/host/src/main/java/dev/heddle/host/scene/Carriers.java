package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.host.internal.Log;
import dev.heddle.host.internal.binding.LoggedWorld;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns carrier nodes into components of their parents' entities, or says why it cannot. */
final class Carriers<N> {
    private static final String DYING = "its parent is about to be destroyed";

    private final SceneHost<N> host;
    private final Map<String, Function<? super N, ?>> conversions;

    Carriers(SceneHost<N> host, Map<String, Function<? super N, ?>> conversions) {
        this.host = host;
        this.conversions = conversions;
    }

    /** The nearest of a node's types that makes it a carrier, or null if none does. */
    @Nullable
    String typeAmong(List<String> types) {
        return types.stream().filter(conversions::containsKey).findFirst().orElse(null);
    }

    void convertIfDue(Branch<N> carrier, LoggedWorld world) {
        Branch<N> parent = carrier.parent;
        if (parent == null
                || !carrier.carrier
                || !carrier.untried
                || carrier.excluded
                || carrier.doomed
                || !host.isAlive(carrier.node)) {
            return;
        }
        carrier.untried = false;
        String obstacle = obstacle(carrier, parent);
        if (obstacle != null) {
            reject(carrier.node, parent.node, obstacle, null);
            return;
        }
        try {
            Object component =
                    requireNonNull(conversions.get(typeOf(carrier.node))).apply(carrier.node);
            world.insert(requireNonNull(parent.entity), requireNonNull(component, "The conversion returned null."));
        } catch (SystemFailure stopped) {
            throw stopped;
        } catch (RuntimeException thrown) {
            reject(carrier.node, parent.node, "its conversion failed with " + Log.quote(thrown), thrown);
            return;
        }
        carrier.doomed = true;
        if (host.isAlive(carrier.node)) {
            host.destroy(carrier.node);
        }
    }

    /** Such a carrier counts as outside the tree, but its author still needs to hear of it. */
    void warnIfParentIsDying(N node) {
        if (host.isAlive(node) && typeAmong(host.typesOf(node)) != null && !host.isExcluded(node)) {
            N parent = host.parentOf(node);
            if (parent != null && !host.isAlive(parent)) {
                reject(node, parent, DYING, null);
            }
        }
    }

    private @Nullable String obstacle(Branch<N> carrier, Branch<N> parent) {
        if (!carrier.children.isEmpty()) {
            return "it has children";
        } else if (parent.parent == null) {
            return "its parent is the tree's root";
        } else if (parent.carrier) {
            return "its parent is a carrier";
        } else if (parent.excluded) {
            return "its parent is excluded";
        } else if (parent.doomed || !host.isAlive(parent.node)) {
            return DYING;
        }
        return parent.entity == null ? "its parent is not mirrored" : null;
    }

    private void reject(N carrier, N parent, String reason, @Nullable Throwable cause) {
        Log.warn(
                "The " + Log.quote(typeOf(carrier)) + " carrier " + Log.quote(host.pathOf(carrier)) + " under "
                        + Log.quote(host.pathOf(parent)) + " is not converted: " + reason
                        + ". A carrier must be a leaf under a mirrored node. Mend the cause, then remove the carrier and add it again.",
                cause);
    }

    private String typeOf(N carrier) {
        return requireNonNull(typeAmong(host.typesOf(carrier)));
    }
}
