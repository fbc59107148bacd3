package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.SystemSetup;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.Furnishing;
import dev.heddle.host.internal.binding.LoggedWorld;
import dev.heddle.host.internal.binding.NodeRefs;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The components that describe a mirrored node. */
final class NodeComponents<N> {
    private final SceneHost<N> host;
    private final Map<String, Object> markers;
    private final Set<Class<?>> types =
            new LinkedHashSet<>(List.of(NodeName.class, NodeGroups.class, Parent.class, Place.class));

    NodeComponents(SceneHost<N> host, Map<String, Object> markers) {
        this.host = host;
        this.markers = markers;
        markers.values().forEach(marker -> types.add(Furnishing.typeOf(marker)));
    }

    Class<?>[] types() {
        return types.toArray(Class<?>[]::new);
    }

    List<Object> of(N node, List<String> nodeTypes, Place place) {
        List<Object> components = new ArrayList<>(List.of(place, new NodeName(place.name()), groupsOf(node)));
        if (place.parent() != null) {
            components.add(new Parent(place.parent()));
        }
        nodeTypes.stream().map(markers::get).filter(Objects::nonNull).forEach(components::add);
        return components;
    }

    Place placeOf(N node, @Nullable Entity parent) {
        // NodeName tells a host that gives null what to do instead.
        return new Place(parent, new NodeName(host.nameOf(node)).value());
    }

    private NodeGroups groupsOf(N node) {
        return new NodeGroups(List.copyOf(host.groupsOf(node)));
    }

    /** Changes only what has changed on the host's side. */
    void follow(LoggedWorld world, Entity entity, Place place) {
        Place last = world.get(entity, Place.class);
        if (last == null || last.equals(place)) {
            return;
        }
        world.insert(entity, place);
        if (!last.name().equals(place.name())) {
            insertIfDifferent(world, entity, new NodeName(place.name()));
        }
        if (!Objects.equals(last.parent(), place.parent())) {
            NodeLinks.link(world, entity, place.parent());
        }
    }

    Consumer<RefreshGroups> onRefreshGroups(SystemSetup system) {
        LoggedWorld world = new LoggedWorld(system);
        return event -> world.withHost(() -> {
            NodeRef reference = world.get(event.entity(), NodeRef.class);
            if (reference != null && !NodeRefs.lacksNode(reference) && world.has(event.entity(), NodeGroups.class)) {
                N node = NodeIndex.cast(reference.node());
                if (host.isAlive(node)) {
                    insertIfDifferent(world, event.entity(), groupsOf(node));
                }
            }
        });
    }

    private static void insertIfDifferent(LoggedWorld world, Entity entity, Object component) {
        if (world.isAlive(entity) && !component.equals(world.get(entity, component.getClass()))) {
            world.insert(entity, component);
        }
    }
}
