/** What the commands share: counts from the command line, numbers in words, tables, and a word on the machine. */
@NullMarked
package dev.heddle.bench.cli;

import org.jspecify.annotations.NullMarked;
