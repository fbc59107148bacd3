/** Draws the ecosystem, with no display and no fonts. */
@NullMarked
package dev.heddle.bench.picture;

import org.jspecify.annotations.NullMarked;
