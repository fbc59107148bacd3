package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;

/** A row by its entity, for direct access: the entity may move or die while the row is held. */
final class TrackedRow extends RowCursor {
    private long id;

    TrackedRow(TableQuery query, long pass, int lane, Table table, long id) {
        super(query, pass, lane, table, 0);
        this.id = id;
    }

    @Override
    long id() {
        return id;
    }

    void moveTo(long nextId) {
        id = nextId;
    }

    /** Checks an access and finds the entity. Threads that share this row in a parallel loop all write the same place. */
    void follow(ComponentType type, boolean writes) {
        requireLive();
        query.scope().requireSafeOnOtherRow(type, writes);
        Table current = query.storage.tableOf(id);
        if (current == null) {
            throw new IllegalStateException("The row's " + Entity.fromBits(id) + " has been despawned. Read its " + type
                    + " before despawning it.");
        }
        table = current;
        index = query.storage.rowOf(id);
    }
}
