/** An app's compiled stages as plain data, with the reason for each dependency, and their text and DOT. */
@NullMarked
package dev.heddle.internal.plan;

import org.jspecify.annotations.NullMarked;
