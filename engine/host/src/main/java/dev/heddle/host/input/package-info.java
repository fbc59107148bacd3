/** Keys and actions, with their edges. */
@NullMarked
package dev.heddle.host.input;

import org.jspecify.annotations.NullMarked;
