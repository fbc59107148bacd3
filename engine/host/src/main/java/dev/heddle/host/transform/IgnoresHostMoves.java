package dev.heddle.host.transform;

/**
 * The marker of an entity whose {@link Transform} is never read from its node. Its writes still go out. Any thread may
 * hold one.
 */
public record IgnoresHostMoves() {
    /** The group that does the same for a mirrored node, so that it can be set in the host's editor. */
    public static final String GROUP = "heddle.ignores-host-moves";
}
