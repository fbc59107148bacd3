/** Snapshots in memory, against copies of the same bytes. */
@NullMarked
package dev.heddle.bench.jmh.snapshot;

import org.jspecify.annotations.NullMarked;
