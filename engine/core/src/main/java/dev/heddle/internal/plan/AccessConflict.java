package dev.heddle.internal.plan;

/**
 * Something that two systems both use, and that at least one of them writes.
 *
 * @param what as in "Velocity" or "the resource Score"
 */
public record AccessConflict(String what, boolean firstWrites, boolean thenWrites) {
    public AccessConflict merge(AccessConflict same) {
        return new AccessConflict(what, firstWrites || same.firstWrites, thenWrites || same.thenWrites);
    }
}
