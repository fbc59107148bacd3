/** Putting an app together, and driving it: the order of stages, the clocks, failure and closing. */
@NullMarked
package dev.heddle.internal.frame;

import org.jspecify.annotations.NullMarked;
