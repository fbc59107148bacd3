/**
 * The {@code footprint} command: what Heddle costs in memory, classes and time to start. A <em>probe</em> is a program
 * that takes one measurement in a JVM of its own, and prints it as a line of whole numbers.
 */
@NullMarked
package dev.heddle.bench.footprint;

import org.jspecify.annotations.NullMarked;
