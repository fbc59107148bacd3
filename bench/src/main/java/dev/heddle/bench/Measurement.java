package dev.heddle.bench;

import dev.heddle.bench.ecosystem.Census;

/** How fast one run went, and how it ended. */
record Measurement(int threads, double framesPerSecond, long p50Nanos, long p99Nanos, long checksum, Census census) {}
