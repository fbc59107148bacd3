/**
 * Parents and children, with links that always agree both ways.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.hierarchy;

import org.jspecify.annotations.NullMarked;
