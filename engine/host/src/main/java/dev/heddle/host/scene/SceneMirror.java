package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Names;
import dev.heddle.host.internal.binding.BindingPlugin;
import dev.heddle.host.internal.binding.Unbound;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The plugin that keeps an entity for each node in a host's tree, with a {@link NodeRef}, a {@link NodeName},
 * {@link NodeGroups} and hierarchy links. The tree is scanned before {@link Stage#STARTUP}, and its changes are applied
 * once a frame, in {@link Stage#FIRST}.
 *
 * <p>A node that leaves the tree takes its entity along, unless that is {@link Protected}. When a system despawns an
 * entity or removes its reference, the host is told to destroy the node.
 *
 * <p>It is an immutable description, which any thread may use: each setting returns a copy. An app takes one, and a
 * second fails {@code build()}.
 *
 * @param <N> the type of the nodes
 */
public final class SceneMirror<N> implements Plugin {
    /** The name of the system that applies the tree's changes, for ordering other systems of its stage against it. */
    public static final String DRAIN = "heddle.host.scene.drain";

    private static final Stage SCAN = Stage.named("heddle.host.scene.scan");

    private final SceneHost<N> host;
    private final Map<String, Object> markers;
    private final Map<String, Function<? super N, ?>> carriers;

    private SceneMirror(SceneHost<N> host, Map<String, Object> markers, Map<String, Function<? super N, ?>> carriers) {
        this.host = host;
        this.markers = markers;
        this.carriers = carriers;
    }

    /** A mirror of this host's tree. */
    public static <N> SceneMirror<N> of(SceneHost<N> host) {
        return new SceneMirror<>(requireNonNull(host, "The host is null."), Map.of(), Map.of());
    }

    /**
     * Gives a marker to the entities of a node type and its subtypes. They all share it, so it should be immutable. One
     * that cannot be a component fails the drain.
     *
     * @throws IllegalArgumentException if the type is blank or has a marker already
     */
    public SceneMirror<N> withMarker(String nodeType, Object marker) {
        return new SceneMirror<>(host, plus(markers, nodeType, marker, "marker"), carriers);
    }

    /**
     * Makes the nodes of a type and its subtypes <em>carriers</em>. A carrier gets no entity: it is converted into a
     * component of its parent's entity, and destroyed. One that has children or no mirrored parent, or whose conversion
     * throws, is left alone with a warning until it is placed again.
     *
     * @param conversion makes the component, on the driving thread
     * @throws IllegalArgumentException if the type is blank or has a conversion already
     */
    public SceneMirror<N> withCarrier(String nodeType, Function<? super N, ?> conversion) {
        return new SceneMirror<>(host, markers, plus(carriers, nodeType, conversion, "conversion"));
    }

    private static <V> Map<String, V> plus(Map<String, V> byType, String nodeType, V value, String what) {
        Map<String, V> more = new LinkedHashMap<>(byType);
        Names.require(nodeType, "a node type");
        if (more.put(nodeType, requireNonNull(value, "The " + what + " is null.")) != null) {
            throw new IllegalArgumentException(
                    "The node type '" + nodeType + "' has a " + what + " already. Give it only one.");
        }
        return more;
    }

    @Override
    public void addTo(App.Builder app) {
        NodeComponents<N> components = new NodeComponents<>(host, markers);
        Mirror<N> mirror = new Mirror<>(host, components, new Carriers<>(host, carriers));
        app.addPlugin(Hierarchy.plugin())
                .addPlugin(new BindingPlugin(host))
                .snapshotRules(rules -> rules.declare(components.types()).declare(Protected.class))
                .addStageBefore(Stage.STARTUP, SCAN)
                .addSystem(SCAN, SCAN.name(), mirror::drain)
                .addSystem(
                        BindingPlugin.RESTORE,
                        "heddle.host.scene.restore",
                        system -> mirror.reunite(system.before(BindingPlugin.RESTORE.name())))
                .addSystem(Stage.FIRST, DRAIN, mirror::drain)
                .addObserver(Unbound.class, "heddle.host.scene.destroy", mirror::onUnbound)
                .onRemoved(Place.class, "heddle.host.scene.orphan", mirror::onPlaceRemoved)
                .addObserver(RefreshGroups.class, "heddle.host.scene.groups", components::onRefreshGroups);
    }
}
