/** The command line of the benchmark jar. */
@NullMarked
package dev.heddle.bench;

import org.jspecify.annotations.NullMarked;
