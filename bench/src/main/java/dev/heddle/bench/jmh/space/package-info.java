/** Neighbour search beside a hand-written grid, and agent-based models beside MASON. */
@NullMarked
package dev.heddle.bench.jmh.space;

import org.jspecify.annotations.NullMarked;
