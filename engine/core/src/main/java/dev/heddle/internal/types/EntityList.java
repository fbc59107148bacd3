package dev.heddle.internal.types;

import dev.heddle.Entity;
import java.util.AbstractList;
import java.util.RandomAccess;

/** An unmodifiable list of entities that keeps only their bits. */
public final class EntityList extends AbstractList<Entity> implements RandomAccess {
    private final long[] ids;

    public EntityList(long[] ids) {
        this.ids = ids;
    }

    @Override
    public Entity get(int index) {
        return Entity.fromBits(ids[index]);
    }

    @Override
    public int size() {
        return ids.length;
    }
}
