package dev.heddle.bench.jmh.ordinary;

import dev.heddle.app.App;

/** The workloads, each with its program for either engine and its right answer. */
public enum Workload {
    VECTORS,
    VECTORS_IN_BATCHES,
    FOR_LOOP,
    CHASE,
    HITS,
    HITS_ADDRESSED,
    STUNS,
    STUNS_SPARSE,
    BULLETS;

    /** How far apart the entities lie that are checked. It shares no factor with any period in the workloads. */
    private static final int SAMPLING = 997;

    /** The workload of which this is another wording on Heddle, or else this one. Artemis runs both alike. */
    public Workload plain() {
        return switch (this) {
            case VECTORS_IN_BATCHES -> VECTORS;
            case HITS_ADDRESSED -> HITS;
            case STUNS_SPARSE -> STUNS;
            default -> this;
        };
    }

    public Program onHeddle(int threads) {
        App.Builder builder = App.builder().threads(threads);
        return switch (this) {
            case VECTORS -> new Vectors.Heddle(builder, Vectors.Heddle::fly);
            case VECTORS_IN_BATCHES -> new Vectors.Heddle(builder, Vectors.Heddle::flyInBatches);
            case FOR_LOOP -> new ForLoop.Heddle(builder);
            case CHASE -> new Chase.Heddle(builder);
            case HITS -> new Hits.Heddle(builder, Hits.Heddle::hurtByLookup);
            case HITS_ADDRESSED -> new Hits.Heddle(builder, Hits.Heddle::hurtByAddress);
            case STUNS -> new Stuns.Heddle(builder);
            case STUNS_SPARSE -> new Stuns.Heddle(builder.addSparse(Stuns.Heddle.Stunned.class));
            case BULLETS -> new Bullets.Heddle(builder);
        };
    }

    public Program onArtemis() {
        return switch (this) {
            case VECTORS, VECTORS_IN_BATCHES -> new Vectors.Artemis();
            case FOR_LOOP -> new ForLoop.Artemis();
            case CHASE -> new Chase.Artemis();
            case HITS, HITS_ADDRESSED -> new Hits.Artemis();
            case STUNS, STUNS_SPARSE -> new Stuns.Artemis();
            case BULLETS -> new Bullets.Artemis();
        };
    }

    double expected(int number, int frames) {
        return switch (this) {
            case VECTORS, VECTORS_IN_BATCHES -> Vectors.expected(number, frames);
            case FOR_LOOP -> ForLoop.expected(number, frames);
            case CHASE -> Chase.expected(number, frames);
            case HITS, HITS_ADDRESSED -> Hits.expected(number, frames);
            case STUNS, STUNS_SPARSE -> Stuns.expected(number, frames);
            case BULLETS -> Bullets.expected();
        };
    }

    /** Throws {@link AssertionError} unless a program is as this many frames should leave it. */
    public void check(Program program, int frames) {
        for (int number = 0; number < Program.ENTITIES; number += SAMPLING) {
            if (program.stateOf(number) != expected(number, frames)) {
                throw new AssertionError("After " + frames + " frames of " + this + ", entity " + number + " is at "
                        + program.stateOf(number) + " instead of " + expected(number, frames) + ".");
            }
        }
    }
}
