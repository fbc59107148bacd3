package dev.heddle;

/**
 * The tag that takes an entity out of every query which does not {@linkplain Query#includeDisabled ask for it}. The
 * entity keeps its id, its components, its relations, its delays and its tasks, and its children stay enabled. Any
 * thread may hold one.
 */
public record Disabled() {}
