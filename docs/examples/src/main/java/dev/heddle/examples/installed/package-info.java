/** A small program for each module, which the installation check runs outside the checkout. */
@NullMarked
package dev.heddle.examples.installed;

import org.jspecify.annotations.NullMarked;
