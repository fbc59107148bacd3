package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The resource that says which entities touch. Systems on any thread read it like any other, in parallel loops too, and
 * other code only where the world works. Its lists are unmodifiable copies. A restore empties it, and the contacts that
 * the host can list then start again.
 */
public final class Contacts {
    /** Files hold this record by its name. */
    record Saved() {}

    // Checksums leave these out, as snapshots do.
    private final transient Map<Entity, Set<Entity>> partners = new HashMap<>();
    final transient List<CollisionStarted> started = new ArrayList<>();
    final transient List<CollisionEnded> ended = new ArrayList<>();

    Contacts() {}

    /** Whether two entities touch, in either order, in constant time. */
    public boolean areTouching(Entity one, Entity other) {
        return partnersOf(one).contains(requireNonNull(other, "The entity is null."));
    }

    /** What an entity touches, oldest contact first. */
    public List<Entity> touching(Entity entity) {
        return List.copyOf(partnersOf(entity));
    }

    private Set<Entity> partnersOf(Entity entity) {
        return partners.getOrDefault(requireNonNull(entity, "The entity is null."), Set.of());
    }

    /** The starts that the latest step drained. */
    public List<CollisionStarted> started() {
        return List.copyOf(started);
    }

    /** The ends that the latest step drained. Those of an entity that lost its node are never among them. */
    public List<CollisionEnded> ended() {
        return List.copyOf(ended);
    }

    /** Says whether the pair is new. */
    boolean join(Entity one, Entity other) {
        return addPartner(one, other) && addPartner(other, one);
    }

    /** Says whether there was such a pair. */
    boolean part(Entity one, Entity other) {
        return removePartner(one, other) && removePartner(other, one);
    }

    private boolean addPartner(Entity entity, Entity partner) {
        return partners.computeIfAbsent(entity, unused -> new LinkedHashSet<>()).add(partner);
    }

    private boolean removePartner(Entity entity, Entity partner) {
        Set<Entity> own = partners.get(entity);
        if (own == null || !own.remove(partner)) {
            return false;
        }
        if (own.isEmpty()) {
            partners.remove(entity);
        }
        return true;
    }
}
