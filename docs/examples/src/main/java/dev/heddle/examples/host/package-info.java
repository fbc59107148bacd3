/** The smallest useful host, and a game that could run in any. */
@NullMarked
package dev.heddle.examples.host;

import org.jspecify.annotations.NullMarked;
