package dev.heddle.internal.storage;

/**
 * Adjacent commands of one kind, with the same types, as stretches of their buffer's own arrays.
 *
 * @param first where their entities start among the ids
 * @param from where the first command's components or types start among the values
 * @param count how many values each command has
 * @param stride how far apart the commands' values lie, which is 0 if they share them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ChangeRun(
        Kind kind, long[] ids, int first, int length, Object[] values, int from, int count, int stride) {
    /** Short enough that the rows which it touches stay in the cache from one column to the next. */
    public static final int LONGEST = 256;

    public enum Kind {
        SPAWN,
        DESPAWN,
        INSERT,
        REMOVE
    }

    long id(int index) {
        return ids[first + index];
    }

    int firstValue(int index) {
        return from + index * stride;
    }
}
