/** Benchmarks of spawning and despawning entities, adding and removing components, and looking entities up. */
@NullMarked
package dev.heddle.bench.jmh.structure;

import org.jspecify.annotations.NullMarked;
