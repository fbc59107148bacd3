/** Direct access, and all else that needs the world to itself: applying commands, running observers, and failing. */
@NullMarked
package dev.heddle.internal.world;

import org.jspecify.annotations.NullMarked;
