/** Commands that wait for a span of the app's time. */
@NullMarked
package dev.heddle.internal.delay;

import org.jspecify.annotations.NullMarked;
