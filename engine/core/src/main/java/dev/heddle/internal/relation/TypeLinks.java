package dev.heddle.internal.relation;

import dev.heddle.Entity;
import dev.heddle.internal.storage.Links;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Keeps the lists of one component type's fields true to its values, as they come and go. */
final class TypeLinks implements Links {
    final List<Relation> fields = new ArrayList<>();
    private final Relations all;

    TypeLinks(Relations all) {
        this.all = all;
    }

    @Override
    public void added(long id, Object value) {
        for (Relation relation : fields) {
            all.link(relation, id, value);
        }
    }

    @Override
    public void replaced(long id, Object oldValue, Object newValue) {
        for (Relation relation : fields) {
            if (differ(relation, oldValue, newValue)) {
                unlink(relation, id, oldValue);
                all.link(relation, id, newValue);
            }
        }
    }

    @Override
    public void removed(long id, Object value) {
        for (Relation relation : fields) {
            unlink(relation, id, value);
        }
    }

    private static void unlink(Relation relation, long id, Object value) {
        Entity target = relation.field.targetOf(value);
        if (target != null) {
            relation.lists.remove(target.bits(), id);
        }
    }

    private static boolean differ(Relation relation, Object one, Object other) {
        return !Objects.equals(relation.field.targetOf(one), relation.field.targetOf(other));
    }

    @Override
    public boolean isTarget(String field) {
        return fields.stream().anyMatch(relation -> relation.field.name().equals(field));
    }

    @Override
    public boolean haveSameTargets(Object one, Object other) {
        for (Relation relation : fields) {
            if (differ(relation, one, other)) {
                return false;
            }
        }
        return true;
    }
}
