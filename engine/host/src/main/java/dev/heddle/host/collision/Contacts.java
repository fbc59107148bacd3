package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The resource that says which entities touch. Systems on any thread read it like any other, in parallel loops too, and
 * other code only where the world works. Its lists are unmodifiable copies. A snapshot holds it. In the first step
 * after a restore, the pairs in which the host differs start or end.
 */
public final class Contacts {
    /** Files hold these records by their names and those of their fields. */
    sealed interface StandIn {}

    /** What the first release saved. */
    record Saved() implements StandIn {}

    record SavedPairs(
            Map<Entity, Set<Entity>> partners,
            List<CollisionStarted> started,
            List<CollisionEnded> ended,
            List<CollisionStarted> startedEarly)
            implements StandIn {}

    // Checksums leave these out, as they did in the first release. The messages show every change to them.
    final transient Map<Entity, Set<Entity>> partners = new LinkedHashMap<>();
    final transient List<CollisionStarted> started = new ArrayList<>();
    final transient List<CollisionEnded> ended = new ArrayList<>();

    /** The starts that could not wait for a step, because a node was leaving. The next step lists them. */
    final transient List<CollisionStarted> startedEarly = new ArrayList<>();

    /**
     * Set by the codec, until {@link HostContacts} has compared these pairs with the former ones. An
     * {@code afterRestore} listener could come too late for that: an earlier one may despawn an entity, and end its
     * pairs.
     */
    transient boolean isFreshFromSnapshot;

    Contacts() {}

    StandIn save() {
        return new SavedPairs(partners, started, ended, startedEarly);
    }

    static Contacts load(StandIn standIn) {
        Contacts contacts = new Contacts();
        contacts.isFreshFromSnapshot = true;
        if (standIn instanceof SavedPairs saved) {
            saved.partners.forEach((entity, others) -> contacts.partners.put(entity, new LinkedHashSet<>(others)));
            contacts.started.addAll(saved.started);
            contacts.ended.addAll(saved.ended);
            contacts.startedEarly.addAll(saved.startedEarly);
        }
        return contacts;
    }

    /** Empties the lists for a new step, and says whether that changed them. */
    boolean beginStep() {
        if (started.isEmpty() && ended.isEmpty() && startedEarly.isEmpty()) {
            return false;
        }
        started.clear();
        ended.clear();
        started.addAll(startedEarly);
        startedEarly.clear();
        return true;
    }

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

    /** The starts that the latest step drained, after those of nodes that left the tree just before it. */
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
