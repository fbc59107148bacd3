/** Logs all that comes into an app, and drives an app from such a log. */
@NullMarked
package dev.heddle.internal.persist.replay;

import org.jspecify.annotations.NullMarked;
