/** Runs the JMH benchmarks of Heddle and its peers in turn, and sets their ratios against the targets. */
@NullMarked
package dev.heddle.bench.compare;

import org.jspecify.annotations.NullMarked;
