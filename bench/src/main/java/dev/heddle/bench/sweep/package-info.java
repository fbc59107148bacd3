/** The {@code sweep} command, which runs the classic models over a file of parameters. */
@NullMarked
package dev.heddle.bench.sweep;

import org.jspecify.annotations.NullMarked;
