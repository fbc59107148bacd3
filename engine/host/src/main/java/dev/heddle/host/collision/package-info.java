/** The contacts that a host's physics reports, as messages, events and a resource. */
@NullMarked
package dev.heddle.host.collision;

import org.jspecify.annotations.NullMarked;
