/** The bytes of snapshots and input logs, as docs/format.md lays them out. Nothing here knows an app or its classes. */
@NullMarked
package dev.heddle.internal.persist.format;

import org.jspecify.annotations.NullMarked;
