/** The recipes of the manual. */
@NullMarked
package dev.heddle.examples.recipes;

import org.jspecify.annotations.NullMarked;
