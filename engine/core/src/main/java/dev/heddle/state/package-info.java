/**
 * App-wide states, such as a menu or a match, with systems that run as they are entered and left.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.state;

import org.jspecify.annotations.NullMarked;
