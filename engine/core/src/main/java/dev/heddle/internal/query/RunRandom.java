package dev.heddle.internal.query;

import dev.heddle.internal.checksum.Hashes;

/** A system's own random numbers, which start anew with each run. */
public final class RunRandom implements StableRandom {
    private final Scope scope;

    public RunRandom(Scope scope) {
        this.scope = scope;
    }

    @Override
    public long nextLong() {
        scope.requireSequential("its random generator");
        return Hashes.then(~scope.randomKey(), scope.countDraw());
    }
}
