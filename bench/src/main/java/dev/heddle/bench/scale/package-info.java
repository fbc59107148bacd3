/** The {@code scale} command, which measures how four kinds of frame gain from more threads. */
@NullMarked
package dev.heddle.bench.scale;

import org.jspecify.annotations.NullMarked;
