/** The code that the manual quotes. */
@NullMarked
package dev.heddle.examples;

import org.jspecify.annotations.NullMarked;
