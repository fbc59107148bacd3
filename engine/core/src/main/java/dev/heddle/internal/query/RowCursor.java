package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.checksum.Hashes;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Table;
import java.util.random.RandomGenerator;

/** A {@link Row}. It is its own random generator, so that drawing numbers allocates nothing. */
abstract class RowCursor extends Cursor implements Row, StableRandom {
    int index;

    /** Whether writes stamp only the row, and leave its block to the loop. The loop can then run without a branch. */
    boolean loopStampsBlocks;

    boolean stamped;

    /** The entity that a tracked row follows, or that any other last drew numbers for. */
    private long id;

    private long draws;

    RowCursor(TableQuery query, long pass, Table table, int index, long id) {
        super(query, pass, table);
        this.index = index;
        this.id = id;
    }

    void moveTo(long nextId) {
        id = nextId;
        draws = 0;
    }

    /** Finds a tracked row's entity, which may have moved or died. Threads that share the row write the same place. */
    void follow(ComponentType type, boolean writes) {
        query.scope().requireSafeOnOtherRow(type, writes);
        long place = query.storage.placeOf(id);
        Table current = query.storage.tableAt(place);
        if (current == null) {
            throw new IllegalStateException("The row's " + Entity.fromBits(id) + " has been despawned. Read its " + type
                    + " before despawning it.");
        }
        table = current;
        index = Place.row(place);
    }

    private long currentId() {
        return Pass.hasAny(pass, Pass.TRACKED) ? id : table.idAt(index);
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

    @Override
    public final long nextLong() {
        requireLive();
        Scope scope = query.scope();
        if (!Pass.hasAny(pass, Pass.INNER | Pass.OWN) && scope.isInParallelLoop()) {
            throw scope.refusal("the random numbers of a row from outside");
        }
        long current = currentId();
        if (current != id) {
            moveTo(current);
        }
        return Hashes.mix(Hashes.then(scope.randomKey(), id) + ++draws * Hashes.GAMMA);
    }
}
