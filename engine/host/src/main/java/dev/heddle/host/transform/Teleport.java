package dev.heddle.host.transform;

/**
 * The marker that makes an entity's next write a jump: the whole {@link Transform} goes to the node, the host resets
 * its interpolation, and the marker is removed. Until then the host's moves are not read. Any thread may hold one.
 */
public record Teleport() {}
