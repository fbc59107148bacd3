/**
 * The contacts that a host's physics reports, as messages, events and a resource.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.collision;

import org.jspecify.annotations.NullMarked;
