package dev.heddle.host.scene;

import java.util.List;
import java.util.TreeSet;

/**
 * The component with the groups that an entity's node was in when it was mirrored, or at the last
 * {@link RefreshGroups}. Any thread may hold one.
 *
 * @param names the groups, sorted and each once
 */
public record NodeGroups(List<String> names) {
    /**
     * Holds a copy of the names.
     *
     * @throws NullPointerException if one is null
     */
    public NodeGroups {
        names = List.copyOf(new TreeSet<>(names));
    }

    /** Whether the node was in this group. */
    public boolean contains(String name) {
        return names.contains(name);
    }
}
