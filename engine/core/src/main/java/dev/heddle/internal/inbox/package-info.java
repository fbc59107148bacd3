/** The bounded queue through which other threads reach an app, and the futures of their calls. */
@NullMarked
package dev.heddle.internal.inbox;

import org.jspecify.annotations.NullMarked;
