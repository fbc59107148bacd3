package dev.heddle.internal.plan;

/**
 * Something that two systems both use, and that at least one of them writes.
 *
 * @param what as in "Velocity" or "the resource Score"
 */
public record Clash(String what, boolean firstWrites, boolean thenWrites) {
    public Clash merge(Clash same) {
        return new Clash(what, firstWrites || same.firstWrites, thenWrites || same.thenWrites);
    }
}
