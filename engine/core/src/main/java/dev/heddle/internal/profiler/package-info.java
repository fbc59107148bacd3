/** Switches the meters on and off, and keeps the totals that profiles are made from. */
@NullMarked
package dev.heddle.internal.profiler;

import org.jspecify.annotations.NullMarked;
