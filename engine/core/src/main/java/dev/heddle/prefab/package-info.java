/**
 * Templates from which entities are spawned.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.prefab;

import org.jspecify.annotations.NullMarked;
