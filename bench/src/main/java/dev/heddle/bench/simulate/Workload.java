package dev.heddle.bench.simulate;

/** What to simulate. Runs of one workload must end in the same world. */
record Workload(int entities, int frames, long seed) {}
