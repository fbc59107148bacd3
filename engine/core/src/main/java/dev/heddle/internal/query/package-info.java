/**
 * Queries, their rows, handles and loops, and the checks that keep each handle to its system.
 *
 * <p>The fast path rests on the JIT compiler seeing one class at each call. {@link dev.heddle.internal.codegen.Copies}
 * therefore gives each record type its own handle class, and each loop body its own loop class.
 */
@NullMarked
package dev.heddle.internal.query;

import org.jspecify.annotations.NullMarked;
