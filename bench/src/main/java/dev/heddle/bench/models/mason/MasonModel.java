package dev.heddle.bench.models.mason;

import sim.engine.SimState;

/** A model that does all of a step's work in one scheduled call. */
@SuppressWarnings("serial") // Never checkpointed.
public abstract class MasonModel extends SimState {
    MasonModel(long seed) {
        super(seed);
        schedule.scheduleRepeating(state -> step());
    }

    abstract void step();

    /** The same figures as Heddle's model measures. */
    public abstract Record measure();

    public final void run(int steps) {
        for (int step = 0; step < steps; step++) {
            schedule.step(this);
        }
    }
}
