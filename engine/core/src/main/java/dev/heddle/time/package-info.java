/**
 * The app's clocks, and timers that systems tick by them.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.time;

import org.jspecify.annotations.NullMarked;
