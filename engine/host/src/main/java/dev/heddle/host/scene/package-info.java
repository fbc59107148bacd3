/**
 * Entities that mirror the nodes of a host's scene tree.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.scene;

import org.jspecify.annotations.NullMarked;
