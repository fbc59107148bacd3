/** Tells the parts of a host when an entity gains or loses its node. */
@NullMarked
package dev.heddle.host.internal.binding;

import org.jspecify.annotations.NullMarked;
