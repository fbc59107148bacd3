package dev.heddle.internal.system;

import dev.heddle.internal.plan.AccessConflict;
import dev.heddle.internal.query.Terms;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one system reads and writes. */
final class Access {
    private final List<Terms> queries = new ArrayList<>();

    /** Whatever is shared as a whole, such as a resource's slot or the id allocator, and what a plan calls it. */
    private final Map<Object, String> accessed = new LinkedHashMap<>();

    private final Set<Object> written = new HashSet<>();
    private boolean exclusive;

    void add(Terms query) {
        queries.add(query);
    }

    void add(Object shared, String what, boolean writes) {
        accessed.put(shared, what);
        if (writes) {
            written.add(shared);
        }
    }

    void makeExclusive() {
        exclusive = true;
    }

    /** The components that it reads or writes. */
    List<ComponentType> components() {
        return queries.stream()
                .flatMap(query -> query.accessedTypes().stream())
                .distinct()
                .toList();
    }

    List<ResourceSlot> readOnlyResources() {
        return accessed.keySet().stream()
                .filter(shared -> shared instanceof ResourceSlot && !written.contains(shared))
                .map(ResourceSlot.class::cast)
                .toList();
    }

    boolean onlyReads(ComponentType type, Table table) {
        List<Terms> matching =
                queries.stream().filter(query -> query.matches(table)).toList();
        return matching.stream().anyMatch(query -> query.reads(type))
                && matching.stream().noneMatch(query -> query.writes(type));
    }

    boolean conflictsWith(Access other) {
        if (exclusive || other.exclusive || writesWhatIsUsedBy(other) || other.writesWhatIsUsedBy(this)) {
            return true;
        }
        for (Terms mine : queries) {
            for (Terms theirs : other.queries) {
                if (mine.conflictsWith(theirs)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** What makes it conflict with a later system, exclusiveness aside. */
    List<AccessConflict> conflictsWithLater(Access later) {
        Map<Object, AccessConflict> used = new LinkedHashMap<>();
        for (Terms mine : queries) {
            for (Terms theirs : later.queries) {
                if (mine.conflictsWith(theirs)) {
                    mine.accessedTypes().stream()
                            .filter(theirs::reads)
                            .forEach(type -> used.merge(
                                    type,
                                    new AccessConflict(type.toString(), mine.writes(type), theirs.writes(type)),
                                    AccessConflict::merge));
                }
            }
        }
        accessed.forEach((shared, what) -> {
            if (later.accessed.containsKey(shared)) {
                used.put(shared, new AccessConflict(what, written.contains(shared), later.written.contains(shared)));
            }
        });
        return used.values().stream()
                .filter(conflict -> conflict.firstWrites() || conflict.thenWrites())
                .toList();
    }

    private boolean writesWhatIsUsedBy(Access other) {
        return !written.isEmpty() && !Collections.disjoint(other.accessed.keySet(), written);
    }
}
