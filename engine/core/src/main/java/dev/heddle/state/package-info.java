/** App-wide states, such as a menu or a match, with systems that run as they are entered and left. */
@NullMarked
package dev.heddle.state;

import org.jspecify.annotations.NullMarked;
