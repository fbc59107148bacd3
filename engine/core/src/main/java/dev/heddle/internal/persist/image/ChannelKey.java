package dev.heddle.internal.persist.image;

/** Names the messages of a type, or the removals of a component type. */
public record ChannelKey(String type, boolean removals) {}
