package dev.heddle.space;

import dev.heddle.Entity;

/**
 * One entity that a search has found, seen from the search's centre. Where the space wraps, the way there is the
 * shortest. It is a cursor that moves on with its loop, for the thread that searched. Only Heddle implements this
 * interface, so it may gain methods.
 */
public interface Neighbour {
    /** The entity. With simultaneous updates it may have died since the space was indexed. */
    Entity entity();

    /** How far it lies along x from the centre. */
    double dx();

    /** How far it lies along y from the centre. */
    double dy();

    /** How far it lies along z from the centre, which in a plane is 0. */
    double dz();

    /** The square of its distance from the centre. */
    double distanceSquared();
}
