/**
 * Tells each client what has changed in its view of a world, and applies that to a copy.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.replication;

import org.jspecify.annotations.NullMarked;
