package dev.heddle.internal.schema.hash;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the hashes of some strings that were met lately, for one thread. Names of types, enum constants and most
 * other strings of a world come again and again, and hashing one takes a step for each character.
 */
public final class RecentTexts {
    private static final int SLOTS = 128;

    private final @Nullable String[] texts = new String[SLOTS];
    private final long[] starts = new long[SLOTS];
    private final long[] hashes = new long[SLOTS];

    /** The same as {@link Hashes#then(long, CharSequence)}. */
    public long then(long start, String text) {
        int slot = (text.hashCode() + (int) start) & (SLOTS - 1);
        if (starts[slot] != start || !text.equals(texts[slot])) {
            texts[slot] = text;
            starts[slot] = start;
            hashes[slot] = Hashes.then(start, text);
        }
        return hashes[slot];
    }
}
