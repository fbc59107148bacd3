package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What a query requires of an entity, and which component types it reads and writes, all as component ids. */
public final class Terms {
    private int[] required = {};
    private int[] excluded = {};
    private final List<List<ComponentType>> alternatives = new ArrayList<>();
    private final List<ComponentType> accessedTypes = new ArrayList<>();
    private final BitSet accessed = new BitSet();
    private final BitSet written = new BitSet();

    /** The terms of something that reads a type on all entities, whatever else they have. */
    public static Terms readingEvery(ComponentType type) {
        Terms terms = new Terms();
        terms.access(type, false);
        return terms;
    }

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
        int[] widened = plus(excluded, type.id);
        alternatives.forEach(anyOf -> requireOneLeft(anyOf, widened));
        excluded = widened;
    }

    void requireAny(List<ComponentType> types) {
        requireOneLeft(types, excluded);
        alternatives.add(types);
    }

    private static void requireOneLeft(List<ComponentType> anyOf, int[] excluded) {
        if (anyOf.stream().allMatch(type -> contains(excluded, type.id))) {
            throw contradiction("one of " + anyOf);
        }
    }

    void access(ComponentType type, boolean writes) {
        if (!reads(type)) {
            accessedTypes.add(type);
        }
        accessed.set(type.id);
        if (writes) {
            written.set(type.id);
        }
    }

    /** The types that it reads or writes. */
    public List<ComponentType> accessedTypes() {
        return Collections.unmodifiableList(accessedTypes);
    }

    public boolean reads(ComponentType type) {
        return accessed.get(type.id);
    }

    boolean writesAny() {
        return !written.isEmpty();
    }

    public boolean writes(ComponentType type) {
        return written.get(type.id);
    }

    boolean requires(ComponentType type) {
        return contains(required, type.id);
    }

    public boolean matches(Table table) {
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
        for (List<ComponentType> anyOf : alternatives) {
            if (anyOf.stream().allMatch(type -> contains(other.excluded, type.id) || contains(excluded, type.id))) {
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

    private static boolean hasAny(Table table, List<ComponentType> types) {
        for (int index = 0; index < types.size(); index++) {
            if (table.has(types.get(index).id)) {
                return true;
            }
        }
        return false;
    }

    private static int[] plus(int[] ids, int id) {
        return IntStream.concat(Arrays.stream(ids), IntStream.of(id)).distinct().toArray();
    }

    private static IllegalArgumentException contradiction(Object what) {
        return new IllegalArgumentException(
                "The query both requires and excludes " + what + ", so nothing could match. Drop one of the two.");
    }
}
