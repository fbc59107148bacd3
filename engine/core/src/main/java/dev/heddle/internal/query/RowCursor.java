package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.digest.Hashes;
import dev.heddle.internal.storage.Table;
import java.util.random.RandomGenerator;

/** A row by its place. It is its own random generator, so that drawing numbers allocates nothing. */
class RowCursor extends Cursor implements Row, StableRandom {
    int index;
    private long drawnFor;
    private long randomState;

    RowCursor(TableQuery query, long pass, int lane, Table table, int index) {
        super(query, pass, lane, table);
        this.index = index;
    }

    long id() {
        return table.idAt(index);
    }

    @Override
    public final Entity entity() {
        requireLive();
        return Entity.fromBits(id());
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
        if (lane == SEQUENTIAL && scope.isInParallelLoop()) {
            throw scope.refusal("the random numbers of a row from outside");
        }
        long id = id();
        if (id != drawnFor) {
            drawnFor = id;
            randomState = Hashes.then(scope.randomKey(), id);
        }
        randomState += Hashes.GAMMA;
        return Hashes.mix(randomState);
    }
}
