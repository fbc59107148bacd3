package dev.heddle.internal.world;

import dev.heddle.internal.run.RunContext;
import java.util.function.Consumer;

/** One registered observer, ready to run. */
public record Observer(RunContext context, Consumer<Object> body, boolean isHeddlesOwn) {}
