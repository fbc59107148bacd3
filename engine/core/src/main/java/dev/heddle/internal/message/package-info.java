/** Buffered messages and removals, their readers and writers, and the rule for how long they are kept. */
@NullMarked
package dev.heddle.internal.message;

import org.jspecify.annotations.NullMarked;
