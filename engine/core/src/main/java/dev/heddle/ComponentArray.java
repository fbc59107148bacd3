package dev.heddle;

/**
 * An array of one type's components outside any table, such as a copy in another order. It is split into columns as a
 * table is, so it allocates no record. Several threads may use different indexes at once. Only Heddle implements this
 * interface, so it may gain methods.
 *
 * @param <T> the component type
 */
public interface ComponentArray<T> {
    /** The value that was last put at an index. */
    T get(int index);

    /** Puts a value at an index. */
    void set(int index, T value);

    /** Gives it another length, and keeps so many of the first values. */
    void resize(int kept, int length);
}
