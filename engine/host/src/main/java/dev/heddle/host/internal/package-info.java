/** The index of nodes, and the words of warnings. */
@NullMarked
package dev.heddle.host.internal;

import org.jspecify.annotations.NullMarked;
