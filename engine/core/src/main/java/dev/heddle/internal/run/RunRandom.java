package dev.heddle.internal.run;

import dev.heddle.internal.schema.hash.Hashes;

/**
 * A system's random numbers, and the key from which those of its rows are made. The key depends only on the app's seed,
 * the system's name and how often its turn has come.
 */
public final class RunRandom implements StableRandom {
    private final RunContext context;
    private final String name;
    private long identity;
    private long turns;

    long key;
    long draws;

    RunRandom(RunContext context, String name, long seed) {
        this.context = context;
        this.name = name;
        restore(seed, 0);
    }

    /** How often its system's turn has come, also before a snapshot that it was restored from. */
    public long turns() {
        return turns;
    }

    public void restore(long seed, long savedTurns) {
        identity = Hashes.then(seed, name);
        turns = savedTurns;
    }

    public long key() {
        return key;
    }

    void beginRun() {
        draws = 0;
        keyBy(++turns);
    }

    /** Makes this run's numbers depend on something other than the number of turns. */
    public void keyBy(long number) {
        key = identity + number * Hashes.GAMMA;
    }

    /** The number that an entity's row gives at its nth draw, counted from 1. */
    public long ofRow(long id, long draw) {
        return Hashes.mix(Hashes.then(key, id) + draw * Hashes.GAMMA);
    }

    @Override
    public long nextLong() {
        context.requireSequential("its random generator");
        return Hashes.then(~key, draws++);
    }
}
