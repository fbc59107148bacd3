package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What a query requires of an entity, and which component types it reads and writes, all as component ids. */
public final class Terms {
    private int[] required = {};
    private int[] excluded = {};
    private final List<int[]> alternatives = new ArrayList<>();
    private final BitSet accessed = new BitSet();
    private final BitSet written = new BitSet();

    void require(ComponentType type) {
        if (contains(excluded, type.id)) {
            throw contradiction(type);
        }
        required = plus(required, type.id);
    }

    void exclude(ComponentType type) {
        if (contains(required, type.id)) {
            throw contradiction(type);
        }
        excluded = plus(excluded, type.id);
    }

    void requireAny(List<ComponentType> types) {
        alternatives.add(types.stream().mapToInt(type -> type.id).toArray());
    }

    void access(ComponentType type, boolean writes) {
        accessed.set(type.id);
        if (writes) {
            written.set(type.id);
        }
    }

    boolean writes(ComponentType type) {
        return written.get(type.id);
    }

    boolean matches(Table table) {
        for (int id : required) {
            if (!table.has(id)) {
                return false;
            }
        }
        for (int index = 0; index < alternatives.size(); index++) {
            if (!hasAny(table, alternatives.get(index))) {
                return false;
            }
        }
        return !hasAny(table, excluded);
    }

    /** Whether one query may write a component of an entity while the other reads or writes it. */
    public boolean conflictsWith(Terms other) {
        return (written.intersects(other.accessed) || other.written.intersects(accessed))
                && !needsWhatIsExcluded(other)
                && !other.needsWhatIsExcluded(this);
    }

    private boolean needsWhatIsExcluded(Terms other) {
        for (int id : required) {
            if (contains(other.excluded, id)) {
                return true;
            }
        }
        for (int[] anyOf : alternatives) {
            if (Arrays.stream(anyOf).allMatch(id -> contains(other.excluded, id) || contains(excluded, id))) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasAny(Table table, int[] ids) {
        for (int id : ids) {
            if (table.has(id)) {
                return true;
            }
        }
        return false;
    }

    private static boolean contains(int[] ids, int wanted) {
        for (int id : ids) {
            if (id == wanted) {
                return true;
            }
        }
        return false;
    }

    private static int[] plus(int[] ids, int id) {
        return IntStream.concat(Arrays.stream(ids), IntStream.of(id)).distinct().toArray();
    }

    private static IllegalArgumentException contradiction(ComponentType type) {
        return new IllegalArgumentException(
                "The query both requires and excludes " + type + ", so nothing could match. Drop one of the two.");
    }
}
