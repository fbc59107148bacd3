/** The files of the tutorial. */
@NullMarked
package dev.heddle.examples.tutorial;

import org.jspecify.annotations.NullMarked;
