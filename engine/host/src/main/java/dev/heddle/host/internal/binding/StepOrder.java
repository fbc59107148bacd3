package dev.heddle.host.internal.binding;

/** Puts the read of transforms before the drain of contacts, in an app that may lack either. */
public final class StepOrder {
    /** The set of the systems that bring the host's moves into the world. */
    public static final String MOVES = "heddle.host.moves";

    private StepOrder() {}
}
