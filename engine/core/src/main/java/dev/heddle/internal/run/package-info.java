/**
 * One run of a system or observer: which threads may use its handles, where its commands and messages go, its random
 * numbers and its failures.
 */
@NullMarked
package dev.heddle.internal.run;

import org.jspecify.annotations.NullMarked;
