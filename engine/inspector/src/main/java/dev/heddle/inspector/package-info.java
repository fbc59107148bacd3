/** A page in the browser that looks into a running app. */
@NullMarked
package dev.heddle.inspector;

import org.jspecify.annotations.NullMarked;
