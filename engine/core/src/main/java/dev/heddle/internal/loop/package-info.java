/** The server loop, which paces frames on a thread of its own or on a pool. */
@NullMarked
package dev.heddle.internal.loop;

import org.jspecify.annotations.NullMarked;
