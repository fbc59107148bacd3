/**
 * Grass, flocking prey and predators, written on Heddle's public API alone.
 *
 * <p>{@code Rules} holds the numbers and {@code EcosystemPlugin} lists the systems. The arithmetic keeps to operations
 * that Java rounds exactly, square roots included, so every JVM gives the same world.
 *
 * <p>The subpackages run the same rules on other engines. What an animal sees, eats and becomes is therefore worked out
 * in classes that need no engine, such as {@code Flock}, {@code Grass} and {@code Traits}, and a system only moves
 * values between those and its components.
 */
@NullMarked
package dev.heddle.bench.ecosystem;

import org.jspecify.annotations.NullMarked;
