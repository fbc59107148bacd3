package dev.heddle.host.transform;

/** Which way transforms are copied. Any thread may use it. It may gain constants. */
public enum SyncMode {
    /** Nothing is copied, and no entity is given a {@link Transform}. */
    OFF,
    /** An entity starts with its node's transform, and from then on only writes. */
    ONE_WAY,
    /** The host's moves are read too, which asks for every node's transform in each step. */
    TWO_WAY
}
