package dev.heddle.internal.world;

import dev.heddle.internal.query.Scope;
import java.util.function.Consumer;

/** One registered observer, ready to run. */
public record Observer(Scope scope, Consumer<Object> body, boolean isHeddlesOwn) {}
