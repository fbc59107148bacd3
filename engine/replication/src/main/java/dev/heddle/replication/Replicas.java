package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.space.PointIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The copies of all entities that matter to clients, and what has happened to them in this tick. The {@link Capture}
 * changes it, and then all clients' threads read it.
 *
 * <p>A client learns of a change to an entity that it has in view by looking for its own among the touched ones. Any
 * other entity that may have come into view is <em>announced</em>: near a position if that is enough, and otherwise to
 * all.
 */
final class Replicas {
    record Event(Value value, @Nullable Entity subject) {}

    final Rules rules;

    /** It rises when a tick has been published, and is no part of the world. */
    long tick = 1;

    List<Replica> touched = new ArrayList<>();
    final List<Replica> announcedToAll = new ArrayList<>();
    final List<Event> events = new ArrayList<>();

    // Both are null if there is no space.
    final @Nullable PointIndex<Object> placed;
    final @Nullable PointIndex<Object> announced;

    /** By the slot of an entity. Unlike the replicas, it is small enough to stay in a processor's cache. */
    boolean[] isTouched = {};

    private @Nullable Replica[] bySlot = {};

    /** By the number of a fact and then its key, the entities that have it. */
    private final List<Map<Object, Set<Replica>>> byKey = new ArrayList<>();

    Replicas(Rules rules) {
        this.rules = rules;
        placed = rules.space == null ? null : rules.space.newIndex();
        announced = rules.space == null ? null : rules.space.newIndex();
        rules.facts.forEach(fact -> byKey.add(new HashMap<>()));
    }

    @Nullable
    Replica get(long id) {
        int slot = (int) id;
        Replica replica = slot >= 0 && slot < bySlot.length ? bySlot[slot] : null;
        return replica != null && replica.id == id ? replica : null;
    }

    /** Null unless the key is an entity that has a replica. */
    @Nullable
    Replica targetOf(@Nullable Object key) {
        return key instanceof Entity entity ? get(entity.bits()) : null;
    }

    void forEach(Consumer<Replica> action) {
        for (Replica replica : bySlot) {
            if (replica != null) {
                action.accept(replica);
            }
        }
    }

    Set<Replica> withKey(Fact fact, @Nullable Object key) {
        return key == null ? Set.of() : byKey.get(fact.number()).getOrDefault(key, Set.of());
    }

    /** The key of an entity's first fact of a kind, or null if it has none. */
    @Nullable
    Object keyOf(Replica replica, Fact.Kind kind) {
        for (int number = 0; replica.facts != null && number < replica.facts.length; number++) {
            if (replica.facts[number] != null && rules.facts.get(number).kind() == kind) {
                return replica.facts[number];
            }
        }
        return null;
    }

    Replica getOrAdd(Entity entity) {
        Replica replica = get(entity.bits());
        if (replica == null) {
            if (entity.slot() >= bySlot.length) {
                bySlot = Arrays.copyOf(bySlot, 2 * entity.slot() + 16);
                isTouched = Arrays.copyOf(isTouched, bySlot.length);
            }
            replica = new Replica(entity, rules.schema.components.size());
            bySlot[entity.slot()] = replica;
        }
        return replica;
    }

    private void touch(Replica replica) {
        if (!replica.isTouched) {
            replica.isTouched = true;
            isTouched[(int) replica.id] = true;
            touched.add(replica);
        }
    }

    /** A quiet change reaches only the clients to whom the component is new. It says whether the value differs. */
    boolean setComponent(Replica replica, int number, @Nullable Object component, boolean isQuiet) {
        Value old = replica.values[number];
        byte[] bytes =
                component == null ? null : rules.schema.components.get(number).encode(component, replica.entity);
        if (Arrays.equals(bytes, old == null ? null : old.bytes)) {
            return false;
        }
        store(replica, number, component == null || bytes == null ? null : new Value(number, component, bytes, tick));
        if (!isQuiet) {
            replica.present = component == null ? replica.present & ~(1L << number) : replica.present | 1L << number;
            replica.changed |= 1L << number;
            // A group may share it with clients that have had nothing of this entity so far.
            replica.hasNewFacts |= old == null && replica.facts != null;
            touch(replica);
        }
        return true;
    }

    /** Tells all of a change that has been quiet. */
    void release(Replica replica, int number) {
        Value quiet = requireNonNull(replica.values[number]);
        store(replica, number, new Value(number, quiet.get(), quiet.bytes, tick));
        replica.changed |= 1L << number;
        touch(replica);
    }

    private static void store(Replica replica, int number, @Nullable Value value) {
        replica.values = replica.values.clone();
        replica.values[number] = value;
    }

    void setPosition(Replica replica, @Nullable Object position) {
        if (!Objects.equals(position, replica.position)) {
            if (position == null) {
                requireNonNull(placed).remove(replica.entity);
            } else {
                requireNonNull(placed).put(replica.entity, position);
            }
            replica.position = position;
            replica.hasMoved = true;
            touch(replica);
        }
    }

    void setFact(Replica replica, Fact fact, @Nullable Object key) {
        Object old = replica.keyOf(fact);
        if (Objects.equals(key, old)) {
            return;
        }
        @Nullable Object[] facts = replica.facts == null ? new Object[rules.facts.size()] : replica.facts;
        facts[fact.number()] = key;
        replica.facts = Arrays.stream(facts).allMatch(Objects::isNull) ? null : facts;
        if (fact.kind() != Fact.Kind.FOR_A_RULE) {
            Map<Object, Set<Replica>> members = byKey.get(fact.number());
            if (old != null) {
                members.computeIfPresent(old, (same, set) -> set.remove(replica) && set.isEmpty() ? null : set);
            }
            if (key != null) {
                members.computeIfAbsent(key, first -> new HashSet<>()).add(replica);
            }
        }
        replica.hasNewFacts = true;
        touch(replica);
    }

    void announce() {
        List<Replica> near = new ArrayList<>();
        announcedToAll.clear();
        for (Replica replica : touched) {
            if (replica.isEmpty() && get(replica.id) != null) {
                bySlot[(int) replica.id] = null;
            }
            if ((replica.hasMoved || replica.hasNewFacts) && placeOf(replica) != null) {
                near.add(replica);
            } else if (replica.hasNewFacts && !replica.isEmpty()) {
                announcedToAll.add(replica);
            }
        }
        if (announced != null) {
            announced.replaceAll(near, replica -> replica.entity, replica -> requireNonNull(placeOf(replica)));
        }
    }

    /** Null if new facts could show it to a client at any range. */
    private @Nullable Object placeOf(Replica replica) {
        if (replica.facts == null || !replica.hasNewFacts) {
            return replica.position;
        }
        if (isUnbound(replica) || keyOf(replica, Fact.Kind.GROUP) != null) {
            return null;
        }
        Object held = keyOf(replica, Fact.Kind.HOLDER);
        Replica holder = targetOf(held);
        return held == null
                ? replica.position
                : holder == null || isUnbound(holder) || keyOf(holder, Fact.Kind.HOLDER) != null
                        ? null
                        : holder.position;
    }

    private boolean isUnbound(Replica replica) {
        return keyOf(replica, Fact.Kind.OWNER) != null || keyOf(replica, Fact.Kind.EVERYWHERE) != null;
    }

    void endTick() {
        for (Replica replica : touched) {
            isTouched[(int) replica.id] = false;
            replica.isTouched = false;
            replica.hasMoved = false;
            replica.hasNewFacts = false;
            replica.changed = 0;
        }
        touched = new ArrayList<>(touched.size());
        events.clear();
        tick++;
    }
}
