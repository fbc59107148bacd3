package dev.heddle.bench.simulate;

/** What a run keeps besides its times: a profile of its frames, and the scene after the last. */
record Extras(boolean profile, boolean scene) {}
