package dev.heddle.host.scene;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.host.NodeRef;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The restored entities that have no reference at the next drain: the {@link Reunion} found no node for them, the host
 * threw during it, or their snapshot is of the first release. Each goes to a node that is in its place, or is released.
 */
final class Orphans {
    private final Map<Place, Queue<Entity>> byPlace = new LinkedHashMap<>();

    void addAllIn(World world) {
        Query query = world.query().includeDisabled().without(NodeRef.class);
        Read<Place> place = query.read(Place.class);
        query.forEach(row -> add(place.get(row), row.entity()));
    }

    void add(Place place, Entity entity) {
        byPlace.computeIfAbsent(place, unused -> new PriorityQueue<>()).add(entity);
    }

    /**
     * Of several in one place it is the lowest id, which as a rule was mirrored first. It may have been despawned since
     * the restore.
     */
    @Nullable
    Entity claim(World world, Place place) {
        Queue<Entity> waiting = byPlace.get(place);
        Entity entity = waiting == null ? null : waiting.poll();
        return entity == null || world.has(entity, NodeRef.class) ? null : entity;
    }

    Map<Entity, Place> places() {
        Map<Entity, Place> places = new HashMap<>();
        byPlace.forEach((place, waiting) -> waiting.forEach(entity -> places.put(entity, place)));
        return places;
    }

    List<Entity> takeUnclaimed() {
        List<Entity> unclaimed = byPlace.values().stream()
                .flatMap(waiting -> waiting.stream().sorted())
                .toList();
        byPlace.clear();
        return unclaimed;
    }
}
