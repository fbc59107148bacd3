/**
 * All that a snapshot holds, as data that names types and refers to no class. Nobody changes its arrays, and values are
 * frozen.
 */
@NullMarked
package dev.heddle.internal.persist.image;

import org.jspecify.annotations.NullMarked;
