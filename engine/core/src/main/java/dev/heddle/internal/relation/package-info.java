/** Who points at whom, and what a dead target does to its sources. */
@NullMarked
package dev.heddle.internal.relation;

import org.jspecify.annotations.NullMarked;
