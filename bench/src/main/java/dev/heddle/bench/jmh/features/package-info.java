/** Relations, prefabs and delays, each beside what a program would do without them. */
@NullMarked
package dev.heddle.bench.jmh.features;

import org.jspecify.annotations.NullMarked;
