/**
 * Help for the tests of a hosted app.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host.testing;

import org.jspecify.annotations.NullMarked;
