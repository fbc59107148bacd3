/** Help for the tests of a hosted app. */
@NullMarked
package dev.heddle.host.testing;

import org.jspecify.annotations.NullMarked;
