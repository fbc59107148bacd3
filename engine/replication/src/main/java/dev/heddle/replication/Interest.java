package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.procedures.LongProcedure;
import dev.heddle.Entity;
import dev.heddle.space.Neighbour;
import dev.heddle.space.PointIndex;
import org.jspecify.annotations.Nullable;

/**
 * The entities that one client has in view. Each tick it lists those for which that may have changed, and looks at only
 * them.
 */
final class Interest {
    private final Replicas replicas;
    private final Outbox outbox;
    private final LongObjectHashMap<Sighting> seen = new LongObjectHashMap<>();

    /** Those of which a group shares some components, and those whose leaving is unconfirmed. */
    private final LongObjectHashMap<Sighting> unseen = new LongObjectHashMap<>();

    /** Those that were seen until they died in this tick, whose last events still count. */
    private final LongObjectHashMap<Sighting> dying = new LongObjectHashMap<>();

    private final LongArrayList candidates = new LongArrayList();
    private @Nullable Visibility earlier;

    @SuppressWarnings("UnusedVariable") // Storing it keeps the compiler from dropping the reads.
    private long prefetched;

    Interest(Replicas replicas, Outbox outbox) {
        this.replicas = replicas;
        this.outbox = outbox;
    }

    void update(View view) {
        Visibility now = new Visibility(replicas, view, seen::containsKey);
        boolean isAfresh = earlier == null
                || earlier.view != view
                || earlier.avatar != now.avatar
                || (now.avatar != null && now.avatar.hasNewFacts);
        earlier = now;
        candidates.elementsCount = 0;
        if (isAfresh) {
            listAll(now);
        } else if (!view.isBounded()) {
            replicas.touched.forEach(this::list);
        } else if (!replicas.touched.isEmpty()) {
            listChanged(now);
        }
        prefetch();
        // Looking at one may list those that it holds.
        for (int next = 0; next < candidates.size(); next++) {
            lookAt(candidates.get(next), now);
        }
        for (Replicas.Event event : replicas.events) {
            long id = event.subject() == null ? 0 : event.subject().bits();
            Sighting subject = seen.getOrDefault(id, dying.get(id));
            if (event.subject() == null || subject != null) {
                outbox.add(event.value(), subject);
            }
        }
        if (!dying.isEmpty()) {
            dying.release();
        }
    }

    /**
     * In loops this short the cache misses of many candidates overlap. One after another, they would take most of a
     * tick.
     */
    private void prefetch() {
        long sum = 0;
        for (int next = 0; next < candidates.size(); next++) {
            Replica replica = replicas.get(candidates.get(next));
            sum += replica == null ? 0 : replica.readAhead();
        }
        for (int next = 0; next < candidates.size(); next++) {
            Sighting sighting = seen.get(candidates.get(next));
            sum += sighting == null ? 0 : sighting.highest + sighting.readAhead();
        }
        prefetched = sum;
    }

    private void list(Replica replica) {
        candidates.add(replica.id);
    }

    private void listAll(Visibility now) {
        candidates.addAll(seen.keys());
        candidates.addAll(unseen.keys());
        if (!now.view.isBounded()) {
            replicas.forEach(this::list);
            return;
        }
        candidates.add(now.view.avatarId());
        listUnseenNear(replicas.placed, now, now.view.radius);
        for (Fact fact : replicas.rules.facts) {
            Object key = switch (fact.kind()) {
                case OWNER -> now.view.avatar;
                case GROUP -> now.groupOfAvatar(fact);
                case EVERYWHERE -> true;
                default -> null;
            };
            replicas.withKey(fact, key).forEach(this::list);
        }
        // A holder that stays in view may hold what was hidden from the earlier avatar.
        seen.keys().forEach((LongProcedure) this::listHeldBy);
    }

    private void listChanged(Visibility now) {
        if (now.avatar != null && now.avatar.hasMoved) {
            listAfterMove(now, now.avatar.position);
        } else {
            listTouched(seen);
        }
        listTouched(unseen);
        replicas.announcedToAll.forEach(this::list);
        listUnseenNear(replicas.announced, now, now.view.radius + now.view.margin);
    }

    /** It reads the table's keys alone, which lie side by side. 0 marks a free place. */
    private void listTouched(LongObjectHashMap<Sighting> sightings) {
        if (sightings.isEmpty()) {
            return;
        }
        boolean[] isTouched = replicas.isTouched;
        for (long id : sightings.keys) {
            if (isTouched[(int) id] && id != 0) {
                candidates.add(id);
            }
        }
    }

    /** One that is still near and has not changed needs no look, so most cost no more than the search does. */
    private void listAfterMove(Visibility now, @Nullable Object centre) {
        long[] ids = seen.keys;
        boolean[] isNear = new boolean[ids.length];
        if (centre != null) {
            for (Neighbour other :
                    requireNonNull(replicas.placed).nearby().within(centre, now.view.radius + now.view.margin)) {
                int place = seen.indexOf(other.entity().bits());
                if (seen.indexExists(place)) {
                    isNear[place] = true;
                } else {
                    candidates.add(other.entity().bits());
                }
            }
        }
        for (int place = 0; place < ids.length; place++) {
            if (ids[place] != 0 && (!isNear[place] || replicas.isTouched[(int) ids[place]])) {
                candidates.add(ids[place]);
            }
        }
    }

    private void listUnseenNear(@Nullable PointIndex<Object> index, Visibility now, double radius) {
        if (now.avatar != null && now.avatar.position != null) {
            for (Neighbour other : requireNonNull(index).nearby().within(now.avatar.position, radius)) {
                if (!seen.containsKey(other.entity().bits())) {
                    candidates.add(other.entity().bits());
                }
            }
        }
    }

    private void lookAt(long id, Visibility now) {
        Replica replica = replicas.get(id);
        boolean isSeen = replica != null && now.sees(replica);
        long visible = replica == null ? 0 : now.componentsOf(replica, isSeen);
        Sighting sighting = seen.get(id);
        boolean wasSeen = sighting != null;
        sighting = wasSeen ? sighting : unseen.get(id);
        if (sighting == null) {
            if (!isSeen && visible == 0) {
                return;
            }
            sighting = new Sighting(id);
            if (!isSeen) {
                unseen.put(id, sighting);
            }
        }
        outbox.show(sighting, visible, replica, replicas.tick);
        if (isSeen != wasSeen) {
            (isSeen ? unseen : seen).remove(id);
            if (isSeen || sighting.isPending || visible != 0) {
                (isSeen ? seen : unseen).put(id, sighting);
            }
            if (replica == null) {
                dying.put(id, sighting);
            }
            listHeldBy(id);
        }
    }

    private void listHeldBy(long holder) {
        for (Fact fact : replicas.rules.facts) {
            if (fact.kind() == Fact.Kind.HOLDER) {
                replicas.withKey(fact, Entity.fromBits(holder)).forEach(this::list);
            }
        }
    }

    /** Hears that the client has confirmed all about an entity. */
    void settled(Sighting sighting) {
        if (sighting.present == 0) {
            unseen.remove(sighting.id);
        }
    }
}
