/** The app's clocks, and timers that systems tick by them. */
@NullMarked
package dev.heddle.time;

import org.jspecify.annotations.NullMarked;
