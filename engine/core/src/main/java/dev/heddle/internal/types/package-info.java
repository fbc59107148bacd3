/** Which classes may be components, resources and events, and the key of a value. */
@NullMarked
package dev.heddle.internal.types;

import org.jspecify.annotations.NullMarked;
