/** Benchmarks of a whole program. */
@NullMarked
package dev.heddle.bench.jmh.simulation;

import org.jspecify.annotations.NullMarked;
