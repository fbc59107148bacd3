package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * The id of an entity: an immutable value over one {@code long}, safe to share between threads.
 *
 * <p>Once its entity is despawned an id stays dead for good. Ids are ordered by their bits, which is the same on every
 * run but is not the order of spawning.
 */
public final class Entity implements Comparable<Entity> {
    private final long bits;

    private Entity(long bits) {
        this.bits = bits;
    }

    /** The id with these {@link #bits()}. Any value is allowed; one that no live entity has is simply absent. */
    public static Entity fromBits(long bits) {
        return new Entity(bits);
    }

    /** This id as a number, for storing or sending. No entity ever has 0. */
    public long bits() {
        return bits;
    }

    /**
     * Its slot, which no other live entity of its world has. Slots are small and are used again, so they suit arrays of
     * your own. Keep the {@link #bits()} there too, to tell one entity from the next that gets the slot.
     */
    public int slot() {
        return (int) bits;
    }

    @Override
    public int compareTo(Entity other) {
        return Long.compare(bits, other.bits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity entity && entity.bits == bits;
    }

    @Override
    public int hashCode() {
        // Spreads the generation, so that reused slots do not collide with their neighbours.
        return (int) bits + (int) (bits >>> Integer.SIZE) * 0x9E3779B9;
    }

    /** The slot and its generation, as in {@code Entity(7v1)}. */
    @Override
    public String toString() {
        return "Entity(" + (bits & 0xFFFF_FFFFL) + "v" + (bits >>> Integer.SIZE) + ")";
    }
}
