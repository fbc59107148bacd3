package dev.heddle.scheduler;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A lock-free set of small numbers from which the lowest is taken first.
 *
 * <p>Each addition is taken exactly once. Both are volatile read-modify-writes of one word, so what a thread did before
 * {@link #add} happens before what the taker does after {@link #take}.
 */
final class ReadySet {
    static final int NONE = -1;

    private final AtomicLongArray words;

    ReadySet(int capacity) {
        words = new AtomicLongArray((capacity + Long.SIZE - 1) / Long.SIZE);
    }

    /** Adds a number that is not in the set. */
    void add(int number) {
        words.getAndAdd(number / Long.SIZE, 1L << number);
    }

    int take() {
        for (int word = 0; word < words.length(); word++) {
            for (long bits = words.get(word); bits != 0; bits = words.get(word)) {
                if (words.compareAndSet(word, bits, bits & (bits - 1))) {
                    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return NONE;
    }

    int size() {
        int size = 0;
        for (int word = 0; word < words.length(); word++) {
            size += Long.bitCount(words.get(word));
        }
        return size;
    }
}
