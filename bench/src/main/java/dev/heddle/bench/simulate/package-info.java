/** The {@code simulate} command: runs the ecosystem at several thread counts, and compares the results. */
@NullMarked
package dev.heddle.bench.simulate;

import org.jspecify.annotations.NullMarked;
