/** Benchmarks of what it costs to run systems, and of what a second thread gains. */
@NullMarked
package dev.heddle.bench.jmh.schedule;

import org.jspecify.annotations.NullMarked;
