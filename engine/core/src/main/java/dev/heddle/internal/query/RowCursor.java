package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.digest.Hashes;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Table;
import java.util.random.RandomGenerator;

/**
 * The one implementation of {@link Row}: were there two, a lookup could return either, and would have to allocate it. It is its
 * own random generator, so that drawing numbers allocates nothing.
 */
final class RowCursor extends Cursor implements Row, StableRandom {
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

    /** A row that a loop will move from place to place. */
    RowCursor(TableQuery query, long pass, Table table) {
        this(query, pass, table, -1, IdAllocator.NONE);
    }

    void moveTo(long nextId) {
        id = nextId;
        draws = 0;
    }

    /** Finds the entity of a live tracked row, which under direct access may have moved or died. Threads that share the row all write the same place. */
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
        return Pass.isTracked(pass) ? id : table.idAt(index);
    }

    @Override
    public Entity entity() {
        requireLive();
        return Entity.fromBits(currentId());
    }

    @Override
    public RandomGenerator random() {
        requireLive();
        return this;
    }

    @Override
    public long nextLong() {
        requireLive();
        Scope scope = query.scope();
        if (Pass.kindOf(pass) == Pass.OUTSIDE && scope.isInParallelLoop()) {
            throw scope.refusal("the random numbers of a row from outside");
        }
        long current = currentId();
        if (current != id) {
            moveTo(current);
        }
        return Hashes.mix(Hashes.then(scope.randomKey(), id) + ++draws * Hashes.GAMMA);
    }
}
