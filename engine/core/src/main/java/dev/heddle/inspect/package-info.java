/**
 * Looking inside a world, for tools and debugging.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.inspect;

import org.jspecify.annotations.NullMarked;
