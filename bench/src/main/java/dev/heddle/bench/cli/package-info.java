/** What the commands share: counts from the command line, and numbers in words. */
@NullMarked
package dev.heddle.bench.cli;

import org.jspecify.annotations.NullMarked;
