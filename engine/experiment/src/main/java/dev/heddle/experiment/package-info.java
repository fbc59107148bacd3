/**
 * Data collection, parameter sweeps, CSV files and plots.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.experiment;

import org.jspecify.annotations.NullMarked;
