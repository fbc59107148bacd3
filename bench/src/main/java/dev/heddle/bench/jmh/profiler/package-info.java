/**
 * What the profiler costs and how well it predicts. Forks differ by more than either, so each pairs its times in one
 * fork.
 */
@NullMarked
package dev.heddle.bench.jmh.profiler;

import org.jspecify.annotations.NullMarked;
