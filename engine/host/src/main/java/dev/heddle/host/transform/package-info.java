/**
 * Keeps the transforms of entities and their nodes in step.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.transform;

import org.jspecify.annotations.NullMarked;
