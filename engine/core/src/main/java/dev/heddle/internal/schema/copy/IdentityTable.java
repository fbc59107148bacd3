package dev.heddle.internal.schema.copy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map by identity that only grows, and numbers its keys. An {@code IdentityHashMap} writes references all over one
 * large array, which costs the garbage collector dearly, and visits every key again when it grows. Here only numbers
 * are scattered, and references are appended to small pages.
 */
final class IdentityTable {
    private static final int PAGE_BITS = 7;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    /** Each holds an entry's number plus 1, or 0 if it is free. At most half are taken. */
    private int[] slots = new int[16];

    private int[] hashes = new int[slots.length / 2];

    /** Keys and values in turns. */
    private @Nullable Object[][] pages = new Object[1][];

    private int size;

    /** The number of a key's entry, which is added with a value of null if there is none. */
    @SuppressWarnings("ReferenceEquality")
    int entryOf(Object key) {
        if (size == hashes.length) {
            reserve(size);
        }
        int hash = System.identityHashCode(key);
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int entry = slots[slot] - 1;
            if (hashes[entry] == hash && pages[entry >>> PAGE_BITS][2 * (entry & PAGE_MASK)] == key) {
                return entry;
            }
        }
        if ((size & PAGE_MASK) == 0) {
            pages[size >>> PAGE_BITS] = new Object[2 << PAGE_BITS];
        }
        pages[size >>> PAGE_BITS][2 * (size & PAGE_MASK)] = key;
        hashes[size] = hash;
        slots[slot] = size + 1;
        return size++;
    }

    @Nullable
    Object get(int entry) {
        return pages[entry >>> PAGE_BITS][2 * (entry & PAGE_MASK) + 1];
    }

    void set(int entry, @Nullable Object value) {
        pages[entry >>> PAGE_BITS][2 * (entry & PAGE_MASK) + 1] = value;
    }

    int size() {
        return size;
    }

    /** Makes room for so many more entries. */
    void reserve(int more) {
        if (size + more <= hashes.length) {
            return;
        }
        int capacity = Math.multiplyExact(Integer.highestOneBit(size + more - 1), 2);
        hashes = Arrays.copyOf(hashes, capacity);
        pages = Arrays.copyOf(pages, (capacity >>> PAGE_BITS) + 1);
        slots = new int[Math.multiplyExact(capacity, 2)];
        for (int entry = 0; entry < size; entry++) {
            int slot = hashes[entry] & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = entry + 1;
        }
    }
}
