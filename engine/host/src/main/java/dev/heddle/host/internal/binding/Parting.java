package dev.heddle.host.internal.binding;

/** The events of entities that part from their nodes. Logs hold them by their names and those of their fields. */
public sealed interface Parting permits Leaving, Unbound {}
