package dev.heddle.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The component that lists an entity's children, in the order of their linking. The hierarchy's plugin keeps it: it is
 * there while there are any, and counts as changed when they change. Removing it unlinks them all, and inserting an
 * earlier value of it links nothing.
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

    /** An entity's list, or a new one if it has none, or only a copy of another entity's component. */
    static Children of(World world, Entity entity) {
        Children children = world.get(entity, Children.class);
        return children != null && children.owner.equals(entity) ? children : new Children(entity);
    }

    /** Those of the members whose {@link Parent} is an entity now. */
    List<Entity> linkedTo(World world, Entity parent) {
        Parent link = new Parent(parent);
        return members.stream()
                .filter(child -> link.equals(world.get(child, Parent.class)))
                .toList();
    }

    /** Makes an entity's component list just these, in a new value unless it does so already. */
    static void set(World world, Entity parent, Collection<Entity> members) {
        Children wanted = new Children(parent);
        wanted.members.addAll(members);
        if (members.isEmpty()) {
            world.remove(parent, Children.class);
        } else if (!of(world, parent).members.equals(wanted.members)) {
            world.insert(parent, wanted);
        }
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
