package dev.heddle.edges;

/** A component that {@link Isolating} loaders define again and again. */
public record Twin(int value) {}
