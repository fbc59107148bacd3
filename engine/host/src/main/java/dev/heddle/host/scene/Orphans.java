package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The mirrored entities that a restore brought back without their nodes. Each goes to a node that has its name and parent. */
final class Orphans {
    private record Place(@Nullable Entity parent, NodeName name) {}

    private final Map<Place, Queue<Entity>> byPlace = new LinkedHashMap<>();

    private Orphans() {}

    static Orphans none() {
        return new Orphans();
    }

    static Orphans in(World world) {
        Orphans orphans = new Orphans();
        Query query = world.query().without(NodeRef.class);
        Read<NodeName> name = query.read(NodeName.class);
        Read<Parent> parent = query.readOptional(Parent.class);
        query.forEach(row -> orphans.byPlace
                .computeIfAbsent(
                        new Place(parent.has(row) ? parent.get(row).entity() : null, name.get(row)),
                        place -> new PriorityQueue<>())
                .add(row.entity()));
        return orphans;
    }

    /** Of several with one name and parent it is the lowest id, which as a rule was mirrored first. */
    @Nullable
    Entity claim(World world, @Nullable Entity parent, NodeName name) {
        Queue<Entity> waiting = byPlace.get(new Place(parent, name));
        Entity entity = waiting == null ? null : waiting.poll();
        return entity != null && world.isAlive(entity) && !world.has(entity, NodeRef.class) ? entity : null;
    }

    List<Entity> unclaimed() {
        return byPlace.values().stream()
                .flatMap(waiting -> waiting.stream().sorted())
                .toList();
    }
}
