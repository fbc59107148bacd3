/**
 * Races against the shipped classes: between two threads under jcstress, and between three under Lincheck.
 *
 * <p>{@code mvn verify} runs them briefly, and {@code mvn verify -pl concurrency-tests -am -Dstress=long} at length. A
 * test that needs package-private members sits in their package.
 *
 * <p>To add a race, write a jcstress test in a file whose name ends in {@code Stress}, and {@code StressSuiteTest} runs
 * it. Keep to two actors: jcstress needs a core for each, and a race that cannot run fails the build.
 */
@NullMarked
package dev.heddle.concurrency;

import org.jspecify.annotations.NullMarked;
