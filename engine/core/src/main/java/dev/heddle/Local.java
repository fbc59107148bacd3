package dev.heddle;

/**
 * State that belongs to one system or observer. Unlike a captured variable it is part of a snapshot, so it goes back
 * with a restore. It conflicts with nothing.
 *
 * <p>Like any handle, it throws {@link IllegalStateException} outside its system's run. It is for the thread that runs
 * its system, and for reading in that system's parallel loops. Only Heddle implements this interface, so it may gain
 * methods.
 *
 * @param <T> the type of the value
 */
public interface Local<T> {
    /**
     * The value, which the system may also change in place. A restore replaces it, so do not keep it beyond the run.
     */
    T get();

    /**
     * Replaces the value.
     *
     * @throws IllegalStateException in a parallel loop
     */
    void set(T value);
}
