package dev.heddle.scheduler;

import java.util.Arrays;

/**
 * A lock-free set of small numbers from which the lowest is taken first.
 *
 * <p>Each addition is taken exactly once. Both are volatile read-modify-writes of one word, so what a thread did before
 * {@link #add} happens before what the taker does after {@link #take}.
 */
final class ReadySet {
    static final int NONE = -1;

    private final Counter[] words;

    ReadySet(int capacity) {
        words = new Counter[(capacity + Long.SIZE - 1) / Long.SIZE];
        Arrays.setAll(words, word -> new Counter());
    }

    /** Adds a number that is not in the set. */
    void add(int number) {
        words[number / Long.SIZE].addAndGet(1L << number);
    }

    int take() {
        for (int word = 0; word < words.length; word++) {
            for (long bits = words[word].get(); bits != 0; bits = words[word].get()) {
                if (words[word].compareAndSet(bits, bits & (bits - 1))) {
                    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return NONE;
    }

    int size() {
        return countBelow(Integer.MAX_VALUE);
    }

    int countBelow(int limit) {
        int count = 0;
        for (int word = 0; word < words.length && word * Long.SIZE < limit; word++) {
            int wanted = limit - word * Long.SIZE;
            count += Long.bitCount(words[word].get() & (wanted >= Long.SIZE ? -1 : (1L << wanted) - 1));
        }
        return count;
    }
}
