package dev.heddle.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The component that lists an entity's children, in the order of their linking. The hierarchy's plugin keeps it: it is
 * there while there are any, and counts as changed when they change. Removing it unlinks them all.
 *
 * <p>It is a live view. To change the hierarchy in a loop over it, loop over {@link #toList()}. It is not thread-safe:
 * use it only while you may read the component.
 */
public final class Children implements Iterable<Entity> {
    final Entity owner;
    final Set<Entity> members = new LinkedHashSet<>();

    Children(Entity owner) {
        this.owner = owner;
    }

    /** Files hold this record by its name and those of its fields. */
    record Saved(Entity owner, List<Entity> members) {}

    Saved save() {
        return new Saved(owner, toList());
    }

    static Children load(Saved saved) {
        Children children = new Children(requireNonNull(saved.owner));
        children.members.addAll(List.copyOf(saved.members));
        return children;
    }

    /** The number of children. */
    public int size() {
        return members.size();
    }

    /** Whether an entity is one of the children, in constant time. */
    public boolean contains(Entity entity) {
        return members.contains(requireNonNull(entity, "The entity is null."));
    }

    /** An unmodifiable copy. */
    public List<Entity> toList() {
        return List.copyOf(members);
    }

    @Override
    public Iterator<Entity> iterator() {
        return Collections.unmodifiableSet(members).iterator();
    }

    @Override
    public String toString() {
        return "Children" + members;
    }
}
