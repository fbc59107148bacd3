/** The {@code replicate} command, and the world that it and the benchmarks send to clients. */
@NullMarked
package dev.heddle.bench.replicate;

import org.jspecify.annotations.NullMarked;
