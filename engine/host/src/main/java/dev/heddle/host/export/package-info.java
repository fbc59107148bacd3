/**
 * Components that are filled in from a node's properties.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.export;

import org.jspecify.annotations.NullMarked;
