package dev.heddle.internal.run;

import dev.heddle.Entity;
import org.jspecify.annotations.Nullable;

/** What the body of a loop threw, and for which entity, which message, or both. */
public record Fault(
        Throwable thrown, @Nullable Entity entity, @Nullable Object message) {}
