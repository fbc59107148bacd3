package dev.heddle.bench.jmh.structure;

/** The values that entities are given, and the way back from those values to the entity's number, which is its x. */
final class Marks {
    static final float Y = 2;
    static final float Z = 3;
    static final float DX = 4;
    static final float DY = 5;
    static final float DZ = 6;

    private static final long WRONG = -1;

    private Marks() {}

    /** The number of the entity with this position and velocity, or one that no entity has. */
    static long ofMover(float x, float y, float z, float dx, float dy, float dz) {
        return y == Y && z == Z && dx == DX && dy == DY && dz == DZ ? (long) x : WRONG;
    }

    /** The number of the entity that was given this number as its health, or one that no entity has. */
    static long ofHealth(float x, int points) {
        return (long) x == points ? points : WRONG;
    }
}
