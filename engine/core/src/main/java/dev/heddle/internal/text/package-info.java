/** How names, numbers and warnings are put into words. */
@NullMarked
package dev.heddle.internal.text;

import org.jspecify.annotations.NullMarked;
