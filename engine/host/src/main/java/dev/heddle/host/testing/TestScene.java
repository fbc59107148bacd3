package dev.heddle.host.testing;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.app.App;
import dev.heddle.host.Nodes;
import dev.heddle.host.internal.Subscriptions;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.SceneMirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * An app and the tree that it mirrors, for a test in any framework. Close it when the test ends, as try-with-resources
 * or JUnit's {@code @AutoClose} does. It is for the thread that drives the app, between frames.
 *
 * @param <N> the type of the nodes
 */
public final class TestScene<N> implements AutoCloseable {
    private final SceneHost<N> host;
    private final App app;
    private final Set<N> known = new LinkedHashSet<>();

    private TestScene(SceneHost<N> host, App app) {
        this.host = requireNonNull(host, "The host is null.");
        this.app = requireNonNull(app, "The app is null.");
    }

    /** Takes over an app that has a {@link SceneMirror} of this host. */
    public static <N> TestScene<N> of(App app, SceneHost<N> host) {
        return new TestScene<>(host, app);
    }

    /**
     * The node's entity.
     *
     * @throws AssertionError if it has none; the message names the node
     * @throws IllegalStateException if the app has no mirror or is in use
     */
    public Entity entityOf(N node) {
        Entity entity = Nodes.of(app.world(), host).entityOf(node);
        known.add(node);
        if (entity == null) {
            throw new AssertionError(
                    "The node '" + host.pathOf(node) + "' has no entity. A node gets one in the frame after it enters"
                            + " the tree, unless it is a carrier, or it or an ancestor is excluded.");
        }
        return entity;
    }

    /**
     * Lets an action put a node in the tree, runs one frame in which no time passes, and returns the node's entity.
     *
     * @throws AssertionError if it gets none; the message names the node
     * @throws IllegalStateException if the app has no mirror, or cannot begin a frame
     * @throws SystemFailure if the frame stops the app
     */
    public Entity add(N node, Consumer<? super N> attach) {
        known.add(requireNonNull(node, "The node is null."));
        attach.accept(node);
        app.beginFrame(Duration.ZERO);
        app.endFrame();
        return entityOf(node);
    }

    /**
     * Closes the app, ending a frame that the test left open, and then destroys all that is under the root, and each
     * node that this object was given, wherever it is now.
     *
     * @throws SystemFailure if the app's last work fails; the nodes are destroyed all the same
     */
    @Override
    public void close() {
        try {
            app.close();
            if (!app.isClosed()) {
                app.endFrame();
            }
        } finally {
            try {
                app.world().findResource(Subscriptions.class).ifPresent(Subscriptions::end);
            } finally {
                destroyNodes();
            }
        }
    }

    private void destroyNodes() {
        List<N> nodes = new ArrayList<>(host.isAlive(host.root()) ? host.childrenOf(host.root()) : List.of());
        nodes.addAll(known);
        for (N node : nodes) {
            if (host.isAlive(node) && !node.equals(host.root())) {
                host.destroy(node);
            }
        }
    }
}
