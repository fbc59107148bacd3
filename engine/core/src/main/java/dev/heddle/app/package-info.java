/**
 * Building and driving an app.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.app;

import org.jspecify.annotations.NullMarked;
