package dev.heddle.host.collision;

/**
 * Takes a host's reports during {@link PhysicsHost#pollContacts}, on that thread. A pair may be reported from both
 * sides and more than once. A report is dropped if either node has no entity. A start counts even if a node has died
 * since.
 *
 * <p>Its methods throw {@link IllegalStateException} after that call. Only Heddle implements this interface, so it may
 * gain methods.
 *
 * @param <N> the type of the nodes
 */
public interface ContactReports<N> {
    /** The two nodes have begun to touch. */
    void started(N first, N second);

    /** The two nodes no longer touch anywhere. */
    void ended(N first, N second);
}
