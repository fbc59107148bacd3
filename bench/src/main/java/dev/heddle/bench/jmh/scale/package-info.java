/** Benchmarks of Heddle alone at large sizes, which the {@code footprint} command runs. */
@NullMarked
package dev.heddle.bench.jmh.scale;

import org.jspecify.annotations.NullMarked;
