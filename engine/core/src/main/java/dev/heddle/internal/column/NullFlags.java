package dev.heddle.internal.column;

/**
 * Whether any value of one component type, in any world, has ever held a null in place of a nested record or an entity.
 * Until one has, all the type's null flags are false, and its code neither reads nor writes them.
 *
 * <p>It needs no memory ordering. A thread sets it before it sets a row's flag, and whatever hands that row to another
 * thread publishes both. A thread that misses it touches only rows whose flags are false.
 */
public final class NullFlags {
    public boolean inUse;
}
