package dev.heddle.internal.analysis;

/** How long one frame took. */
public record FrameTime(long number, long nanos) {}
