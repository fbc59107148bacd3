/** Capturing a world's state. */
@NullMarked
package dev.heddle.snapshot;

import org.jspecify.annotations.NullMarked;
