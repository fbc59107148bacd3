package dev.heddle;

/**
 * What becomes of the sources of a relation when their target is despawned, or is dead already when they are linked. It
 * happens within that same change, before any observer runs. Any thread may use it.
 */
public enum OnDeadTarget {
    /** Each source loses the component. */
    UNLINK,
    /** Each source is despawned, and so on for those that depend on it. */
    DESPAWN,
    /** The sources go on pointing at the dead id, and can still be found by it. */
    KEEP
}
