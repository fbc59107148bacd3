package dev.heddle.internal.storage;

import dev.heddle.Entity;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The entities that hold each value of one component type.
 *
 * <p>Several threads may update it at once, each for its own entities: those of a parallel loop, or of systems whose
 * filters exclude each other. The map's lock on a key guards that key's holders. They are kept sorted, so the order in
 * which updates arrive leaves no trace. Nobody looks up during an update, because a lookup conflicts with every writer
 * of the type; the scheduler's edge between the two publishes the holders.
 */
public final class ValueIndex {
    /** The holders of a value that has two or more. */
    private static final class Several {
        final TreeSet<Entity> all = new TreeSet<>();
        Entity lowest;

        Several(Entity first) {
            all.add(first);
            lowest = first;
        }
    }

    private final ComponentType type;

    /** Each entry is an {@link Entity} or {@link Several}. */
    private ConcurrentHashMap<Object, Object> holders = new ConcurrentHashMap<>();

    /** What a key's own equals or hashCode threw. Updates come in mid-change, so lookups report it instead. */
    private volatile @Nullable Throwable fault;

    ValueIndex(ComponentType type) {
        this.type = type;
    }

    public ComponentType type() {
        return type;
    }

    public @Nullable Entity find(Object key) {
        Object found = holdersOf(key);
        return found instanceof Several several ? several.lowest : (Entity) found;
    }

    public List<Entity> findAll(Object key) {
        Object found = holdersOf(key);
        if (found instanceof Several several) {
            return List.copyOf(several.all);
        }
        return found == null ? List.of() : List.of((Entity) found);
    }

    private @Nullable Object holdersOf(Object key) {
        if (fault != null) {
            throw new IllegalStateException(
                    "The index of " + type + " has missed a change, because the equals or hashCode of a value threw."
                            + " Make them work for every value.",
                    fault);
        }
        return holders.get(key);
    }

    public void replace(long id, Object oldValue, Object newValue) {
        try {
            if (!oldValue.equals(newValue)) {
                remove(id, oldValue);
                add(id, newValue);
            }
        } catch (Throwable thrown) {
            fault = thrown;
        }
    }

    void add(long id, Object value) {
        try {
            holders.merge(value, Entity.fromBits(id), (present, added) -> with(present, (Entity) added));
        } catch (Throwable thrown) {
            fault = thrown;
        }
    }

    void remove(long id, Object value) {
        try {
            holders.computeIfPresent(value, (key, present) -> without(present, id));
        } catch (Throwable thrown) {
            fault = thrown;
        }
    }

    private static Several with(Object present, Entity added) {
        Several several = present instanceof Several already ? already : new Several((Entity) present);
        several.all.add(added);
        several.lowest = several.all.first();
        return several;
    }

    private static @Nullable Object without(Object present, long id) {
        if (!(present instanceof Several several)) {
            return null;
        }
        several.all.remove(Entity.fromBits(id));
        several.lowest = several.all.first();
        return several.all.size() == 1 ? several.lowest : several;
    }

    /** Starts over from the tables, in a new map, since a map never gives memory back. */
    void rebuild(Tables tables) {
        holders = new ConcurrentHashMap<>();
        fault = null;
        for (int index = 0; index < tables.count(); index++) {
            Table table = tables.get(index);
            for (int row = 0; table.has(type.id) && row < table.size(); row++) {
                if (table.has(type, row)) {
                    add(table.idAt(row), table.store(type.id).get(row));
                }
            }
        }
    }
}
