package dev.heddle.internal.storage;

/** What keeps the sources of one component type that is a relation. */
public interface Links extends Lifecycle {
    /** Whether a field is one of the targets. */
    boolean isTarget(String field);

    /** Whether two values point at the same entities. Many threads may ask at once. */
    boolean haveSameTargets(Object one, Object other);
}
