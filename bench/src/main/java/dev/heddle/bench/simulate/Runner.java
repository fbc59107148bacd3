package dev.heddle.bench.simulate;

import java.util.function.IntConsumer;

/** Runs a workload. Tests replace it, as the engine cannot be made to give checksums that differ. */
@FunctionalInterface
interface Runner {
    /** Tells {@code framesDone} the number of finished frames after each one. */
    Measurement run(Workload workload, int threads, Extras extras, IntConsumer framesDone);
}
