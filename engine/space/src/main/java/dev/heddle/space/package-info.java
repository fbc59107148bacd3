/**
 * Continuous spaces and grids in which entities find their neighbours.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.space;

import org.jspecify.annotations.NullMarked;
