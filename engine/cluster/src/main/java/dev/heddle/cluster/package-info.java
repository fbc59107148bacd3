/**
 * Runs many worlds on several machines, and loses no acknowledged input when one dies. Start at
 * {@link dev.heddle.cluster.Node}.
 */
@NullMarked
package dev.heddle.cluster;

import org.jspecify.annotations.NullMarked;
