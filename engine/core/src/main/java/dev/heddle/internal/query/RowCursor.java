package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.StableRandom;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Table;
import java.util.random.RandomGenerator;

/** A {@link Row}. It is its own random generator, so that drawing numbers allocates nothing. */
public abstract class RowCursor extends Cursor implements Row, StableRandom {
    public int index;

    /** Whether writes stamp only the row, and leave its block to the loop. The loop can then run without a branch. */
    public boolean loopStampsBlocks;

    public boolean stamped;

    /** The entity that a tracked row follows, or that any other last drew numbers for. */
    private long id;

    private long draws;

    /** The version of the structure in which a tracked row was last found, or 0. */
    private long foundIn;

    public RowCursor(TableQuery query, long token, Table table, int index, long id) {
        super(query, token, table);
        this.index = index;
        this.id = id;
    }

    void moveTo(long nextId) {
        id = nextId;
        foundIn = 0;
        draws = 0;
    }

    /** Finds a tracked row's entity, which may have moved or died. Threads that share the row write the same place. */
    public void follow(ComponentType type, boolean writes) {
        RunContext context = query.context();
        if (context.isInParallelLoop()) {
            context.requireSafeOnOtherRow(type, writes);
            find(type);
            return;
        }
        if (foundIn != query.storage.guard.version) {
            find(type);
            foundIn = query.storage.guard.version;
        }
        if (writes && type.watchers > 0) {
            query.storage.changed(id);
        }
    }

    private void find(ComponentType type) {
        long address = query.storage.addressOf(id);
        Table current = query.storage.tableAt(address);
        if (current == null) {
            throw new IllegalStateException("The row's " + Entity.fromBits(id) + " has been despawned. Read its " + type
                    + " before despawning it.");
        }
        table = current;
        index = RowAddress.row(address);
    }

    /** Moves to an entity whose place is known. */
    void moveTo(long nextId, Table newTable, int row) {
        moveTo(nextId);
        foundIn = query.storage.guard.version;
        // Tested first, since storing a reference costs a barrier.
        if (table != newTable) {
            table = newTable;
        }
        index = row;
    }

    private long currentId() {
        return AccessToken.hasAny(token, AccessToken.TRACKED) ? id : table.idAt(index);
    }

    @Override
    public final Entity entity() {
        requireLive();
        return Entity.fromBits(currentId());
    }

    @Override
    public final RandomGenerator random() {
        requireLive();
        return this;
    }

    /** The id of its entity, for a caller that will change something of that entity's alone. */
    long idToOwn(RunContext user, String what) {
        requireLive();
        if (query.context() != user) {
            throw new IllegalStateException(
                    user.subject() + " gives " + what + " a row of another system. Use one of its own queries.");
        }
        if (user.isInParallelLoop() && !AccessToken.hasAny(token, AccessToken.OWN)) {
            throw new IllegalStateException(
                    user.subject() + " asks " + what
                            + " for the numbers of another row than its parallel loop's own, which would race. Use drawFor, or forEach.");
        }
        return currentId();
    }

    @Override
    public final long nextLong() {
        requireLive();
        RunContext context = query.context();
        if (!AccessToken.hasAny(token, AccessToken.INNER | AccessToken.OWN) && context.isInParallelLoop()) {
            throw context.refusal("the random numbers of a row from outside");
        }
        long current = currentId();
        if (current != id) {
            moveTo(current);
        }
        return context.random.ofRow(id, ++draws);
    }
}
