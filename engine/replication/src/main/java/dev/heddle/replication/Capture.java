package dev.heddle.replication;

import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Removed;
import dev.heddle.SystemSetup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings the replicas up to date with the world, by change detection. */
final class Capture {
    /** One type, which may be a component of the schema, the position, and the source of facts all at once. */
    private final class Tracked<T> {
        final int number;
        final boolean isPosition;
        final List<Fact> facts;
        final Query all;
        final Read<T> inAll;
        final Query changed;
        final Read<T> inChanged;
        final MessageReader<Removed<T>> removals;

        /** Those whose new values wait for the type's next turn. */
        final Set<Replica> deferred = new HashSet<>();

        long missed;

        Tracked(Class<T> type, SystemSetup system) {
            number = rules.schema.components.stream().anyMatch(codec -> codec.type == type)
                    ? rules.schema.numberOf(type)
                    : -1;
            isPosition = rules.space != null && rules.space.positionType() == type;
            facts = rules.facts.stream().filter(fact -> fact.type() == type).toList();
            all = system.query().includeDisabled();
            inAll = all.read(type);
            changed = system.query().includeDisabled().changed(type);
            inChanged = changed.read(type);
            removals = system.removed(type);
        }

        boolean hasMissedRemovals() {
            long before = missed;
            missed = removals.missed();
            return missed != before;
        }

        void removeIfGone(@Nullable Replica replica) {
            if (replica != null && inAll.find(replica.entity) == null) {
                deferred.remove(replica);
                set(replica, null, false);
            }
        }

        void load(boolean everything) {
            boolean isDue = number < 0 || everything || replicas.tick % rules.intervals[number] == 0;
            Read<T> values = everything ? inAll : inChanged;
            (everything ? all : changed).forEach(row -> set(replicas.getOrAdd(row.entity()), values.get(row), !isDue));
            if (isDue) {
                deferred.forEach(replica -> replicas.release(replica, number));
                deferred.clear();
            }
            for (int event = 0; event < replicas.events.size() && !deferred.isEmpty(); event++) {
                Replica subject = replicas.targetOf(replicas.events.get(event).subject());
                if (subject != null && deferred.remove(subject)) {
                    replicas.release(subject, number);
                }
            }
        }

        /** What is refused is withheld until it changes again, so that one entity cannot stop all updates. */
        void set(Replica replica, @Nullable Object value, boolean mayWait) {
            try {
                if (isPosition) {
                    replicas.setPosition(replica, value);
                }
                for (int fact = 0; fact < facts.size(); fact++) {
                    replicas.setFact(
                            replica,
                            facts.get(fact),
                            value == null ? null : facts.get(fact).keyOf(value));
                }
                boolean waits = mayWait && replica.values[number] != null;
                if (number >= 0 && replicas.setComponent(replica, number, value, waits) && waits) {
                    deferred.add(replica);
                }
            } catch (RuntimeException refused) {
                firstRefusal = firstRefusal == null ? refused : firstRefusal;
                deferred.remove(replica);
                set(replica, null, false);
                facts.forEach(fact -> replicas.setFact(replica, fact, Fact.NOBODY));
            }
        }
    }

    private final Replicas replicas;
    private final Rules rules;
    private final List<Tracked<?>> types = new ArrayList<>();

    /** Whether change detection cannot be trusted, so that the next run must compare everything. */
    private boolean isOutOfStep = true;

    private @Nullable RuntimeException firstRefusal;

    Capture(Replicas replicas, SystemSetup system) {
        this.replicas = replicas;
        rules = replicas.rules;
        Set<Class<?>> all = new LinkedHashSet<>();
        rules.schema.components.forEach(codec -> all.add(codec.type));
        rules.facts.forEach(fact -> all.add(fact.type()));
        if (rules.space != null) {
            all.add(rules.space.positionType());
        }
        all.forEach(type -> types.add(new Tracked<>(type, system)));
    }

    void compareEverythingNext() {
        isOutOfStep = true;
    }

    /** All removals come first, since a new entity may have the slot of a dead one. */
    void run() {
        boolean everything = isOutOfStep;
        // A run that throws has used up its changes.
        isOutOfStep = true;
        for (Tracked<?> type : types) {
            type.removals.forEach(
                    removal -> type.removeIfGone(replicas.get(removal.entity().bits())));
            everything |= type.hasMissedRemovals();
        }
        if (everything) {
            types.forEach(type -> replicas.forEach(type::removeIfGone));
        }
        for (Tracked<?> type : types) {
            type.load(everything);
        }
        replicas.announce();
        isOutOfStep = false;
    }

    /** Fails if the last run has withheld anything. */
    void throwIfRefused() {
        RuntimeException refusal = firstRefusal;
        firstRefusal = null;
        if (refusal != null) {
            throw refusal;
        }
    }
}
