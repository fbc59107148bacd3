package dev.heddle.internal.profiler.analysis;

/** How long one frame took. */
public record FrameTime(long number, long nanos) {}
