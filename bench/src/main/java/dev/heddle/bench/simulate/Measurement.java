package dev.heddle.bench.simulate;

import dev.heddle.bench.ecosystem.Census;
import dev.heddle.bench.ecosystem.Scene;
import dev.heddle.profile.Profile;
import org.jspecify.annotations.Nullable;

/** How fast one run went, how it ended, and any {@link Extras} that were asked for. */
record Measurement(
        int threads,
        double framesPerSecond,
        long p50Nanos,
        long p99Nanos,
        long checksum,
        Census census,
        @Nullable Profile profile,
        @Nullable Scene scene) {}
