/**
 * Races between two threads, run by jcstress against the shipped classes.
 *
 * <p>To add one, write a jcstress test in a file whose name ends in {@code Stress}, and {@code StressSuiteTest} runs it.
 * Keep to two actors: jcstress needs a core for each, and a race that cannot run fails the build.
 */
@NullMarked
package dev.heddle.concurrency;

import org.jspecify.annotations.NullMarked;
