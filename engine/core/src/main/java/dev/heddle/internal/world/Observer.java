package dev.heddle.internal.world;

import dev.heddle.internal.query.Scope;
import java.util.function.Consumer;

/** One registered observer, ready to run. */
public record Observer(Class<?> eventType, Scope scope, Consumer<Object> body) {}
