package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * The fields of one saved record, for a {@linkplain SnapshotRules#addMigration migration} or a
 * {@linkplain SnapshotRules#addSplit split} to edit on the thread that called it. Afterwards a field that the record
 * lacks is dropped and reported, and one that is missing takes a default.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface SavedFields {
    /** Whether there is a field of this name. */
    boolean has(String name);

    /**
     * Whether there is a field of this name whose value is a non-null instance of a type. A primitive type stands for
     * its box. A {@linkplain SnapshotRules#discard discarded} value counts as null, unless it is opened as
     * {@code SavedFields}.
     */
    boolean has(String name, Class<?> type);

    /**
     * A field's value. To open a record whose class is gone, ask for {@code SavedFields.class}.
     *
     * @throws IllegalArgumentException if there is no such field, or its value is null or of another type
     */
    <T> T get(String name, Class<T> type);

    /** Adds or replaces a field. */
    SavedFields set(String name, @Nullable Object value);

    /** Gives a field another name, if it is there. */
    SavedFields rename(String name, String newName);

    /** Drops a field, if it is there, without a report. */
    SavedFields remove(String name);
}
