package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** What a query requires of an entity, and which component types it reads and writes, all as component ids. */
public final class Terms {
    private final BitSet required = new BitSet();
    private final BitSet excluded = new BitSet();
    /**
     * Those that keep it out of whole tables. Only they prove two queries disjoint, as a table's ticks have one writer.
     */
    private final BitSet excludedTables = new BitSet();

    private final List<List<ComponentType>> alternatives = new ArrayList<>();
    private final List<ComponentType> accessedTypes = new ArrayList<>();
    private final BitSet accessed = new BitSet();
    private final BitSet written = new BitSet();
    boolean includesDisabled;

    /** The terms of something that reads a type on all entities, whatever else they have. */
    public static Terms readingEvery(ComponentType type) {
        Terms terms = new Terms();
        terms.access(type, false);
        return terms;
    }

    void require(ComponentType type) {
        if (excluded.get(type.id)) {
            throw contradiction(type);
        }
        required.set(type.id);
    }

    void exclude(ComponentType type) {
        if (requires(type)) {
            throw contradiction(type);
        }
        alternatives.forEach(anyOf -> requireOneLeft(anyOf, other -> other == type || excluded.get(other.id)));
        excluded.set(type.id);
        excludedTables.set(type.id, !type.sparse);
    }

    void requireAny(List<ComponentType> types) {
        requireOneLeft(types, type -> excluded.get(type.id));
        alternatives.add(types);
    }

    private static void requireOneLeft(List<ComponentType> anyOf, Predicate<ComponentType> isExcluded) {
        if (anyOf.stream().allMatch(isExcluded)) {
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
        return required.get(type.id);
    }

    public boolean matches(Table table) {
        for (int id = required.nextSetBit(0); id >= 0; id = required.nextSetBit(id + 1)) {
            if (!table.has(id)) {
                return false;
            }
        }
        for (int index = 0; index < alternatives.size(); index++) {
            if (!hasAny(table, alternatives.get(index))) {
                return false;
            }
        }
        return !excluded.intersects(table.signature) && (includesDisabled || !table.disabled);
    }

    /** Whether one query may write a component of an entity while the other reads or writes it. */
    public boolean conflictsWith(Terms other) {
        return (written.intersects(other.accessed) || other.written.intersects(accessed))
                && !needsWhatIsExcluded(other)
                && !other.needsWhatIsExcluded(this);
    }

    private boolean needsWhatIsExcluded(Terms other) {
        return required.intersects(other.excludedTables)
                || alternatives.stream()
                        .anyMatch(anyOf -> anyOf.stream()
                                .allMatch(type -> other.excludedTables.get(type.id) || excludedTables.get(type.id)));
    }

    private static boolean hasAny(Table table, List<ComponentType> types) {
        for (int index = 0; index < types.size(); index++) {
            if (table.has(types.get(index).id)) {
                return true;
            }
        }
        return false;
    }

    private static IllegalArgumentException contradiction(Object what) {
        return new IllegalArgumentException(
                "The query both requires and excludes " + what + ", so nothing could match. Drop one of the two.");
    }
}
