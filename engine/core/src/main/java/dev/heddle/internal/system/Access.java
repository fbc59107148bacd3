package dev.heddle.internal.system;

import dev.heddle.internal.query.Terms;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one system reads and writes. */
final class Access {
    private final List<Terms> queries = new ArrayList<>();

    /** Whatever is shared as a whole, such as a resource's slot or the id allocator. */
    private final Set<Object> accessed = new LinkedHashSet<>();

    private final Set<Object> written = new HashSet<>();
    private boolean exclusive;

    void add(Terms query) {
        queries.add(query);
    }

    void add(Object shared, boolean writes) {
        accessed.add(shared);
        if (writes) {
            written.add(shared);
        }
    }

    void makeExclusive() {
        exclusive = true;
    }

    List<ResourceSlot> readOnlyResources() {
        return accessed.stream()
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

    private boolean writesWhatIsUsedBy(Access other) {
        return !written.isEmpty() && !Collections.disjoint(other.accessed, written);
    }
}
