/** Measures a frame while it runs, and leaves an immutable record of it. */
@NullMarked
package dev.heddle.internal.profiler.meter;

import org.jspecify.annotations.NullMarked;
