/** Copies a whole app into an image, and back. */
@NullMarked
package dev.heddle.internal.persist;

import org.jspecify.annotations.NullMarked;
