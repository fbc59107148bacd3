/** Entities that mirror the nodes of a host's scene tree. */
@NullMarked
package dev.heddle.host.scene;

import org.jspecify.annotations.NullMarked;
