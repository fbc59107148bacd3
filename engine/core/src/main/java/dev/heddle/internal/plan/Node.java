package dev.heddle.internal.plan;

/** A system in a plan. An exclusive one runs on the driver too. */
public record Node(String name, int position, boolean isExclusive, boolean needsDriver) {}
