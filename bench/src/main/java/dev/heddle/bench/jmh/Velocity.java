package dev.heddle.bench.jmh;

/** A component that benchmarks share with {@link OtherSystems}, so that its generated code has many callers. */
public record Velocity(float dx, float dy, float dz) {}
