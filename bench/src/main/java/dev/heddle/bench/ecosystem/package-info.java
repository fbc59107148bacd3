/**
 * Grass, flocking prey and predators, written on Heddle's public API alone.
 *
 * <p>{@code Rules} holds the numbers and {@code EcosystemPlugin} lists the systems. The arithmetic keeps to operations
 * that Java rounds exactly, square roots included, so every JVM gives the same world.
 */
@NullMarked
package dev.heddle.bench.ecosystem;

import org.jspecify.annotations.NullMarked;
