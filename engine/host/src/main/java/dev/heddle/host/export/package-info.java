/** Components that are filled in from a node's properties. */
@NullMarked
package dev.heddle.host.export;

import org.jspecify.annotations.NullMarked;
