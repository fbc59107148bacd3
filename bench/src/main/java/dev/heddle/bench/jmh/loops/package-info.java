/** Benchmarks of one system's loop over its entities, on one thread. An operation is a frame. */
@NullMarked
package dev.heddle.bench.jmh.loops;

import org.jspecify.annotations.NullMarked;
