/**
 * Keys and actions, with their edges.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.input;

import org.jspecify.annotations.NullMarked;
