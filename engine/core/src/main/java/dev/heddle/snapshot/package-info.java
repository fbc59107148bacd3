/**
 * Snapshots and checksums of an app, and the recording and replay of its inputs.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.snapshot;

import org.jspecify.annotations.NullMarked;
