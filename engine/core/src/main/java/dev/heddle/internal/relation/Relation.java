package dev.heddle.internal.relation;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.EntityList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One field of a relation in one world. It changes only under exclusive access, and otherwise any thread may read it.
 */
public final class Relation {
    public final RelationField field;
    final ComponentType type;
    SourceLists lists = new SourceLists();
    private final Storage storage;
    private final @Nullable ComponentType listedIn;

    Relation(RelationField field, Storage storage) {
        this.field = field;
        this.storage = storage;
        type = storage.types.register(field.type());
        listedIn = field.listing() == null
                ? null
                : storage.types.register(field.listing().type());
    }

    public int count(long target) {
        return listedIn == null ? lists.count(target) : listed(target, listedIn).size();
    }

    public void forEach(long target, Consumer<? super Entity> action) {
        if (listedIn == null) {
            lists.forEach(target, action);
        } else {
            listed(target, listedIn).forEach(action);
        }
    }

    public List<Entity> sourcesOf(long target) {
        return listedIn == null ? new EntityList(lists.sourcesOf(target)) : List.copyOf(listed(target, listedIn));
    }

    private Collection<Entity> listed(long target, ComponentType listing) {
        Object component = storage.get(target, listing);
        return component == null
                ? List.of()
                : requireNonNull(field.listing()).sources().apply(component);
    }

    @Override
    public String toString() {
        return field.record().nameOf(field.index());
    }
}
