/**
 * The classes that are generated so that row loops run near array speed, and the compiler directive that they rely on.
 * The JIT compiler inlines a call only where it has seen one or two classes, so each record type gets its own handle
 * class, and each loop body its own loop class.
 */
@NullMarked
package dev.heddle.internal.query.jit;

import org.jspecify.annotations.NullMarked;
