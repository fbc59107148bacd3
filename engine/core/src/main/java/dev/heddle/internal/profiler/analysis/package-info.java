/** Sums measured frames up in bounded memory, and works out what holds them back. */
@NullMarked
package dev.heddle.internal.profiler.analysis;

import org.jspecify.annotations.NullMarked;
