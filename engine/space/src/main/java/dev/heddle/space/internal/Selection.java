package dev.heddle.space.internal;

/**
 * Orders keys, and moves the item beside each key along with it. The JDK has neither that nor a partial sort for
 * primitives.
 */
final class Selection {
    private Selection() {}

    /**
     * Puts at {@code nth} the key that a sort would, with none greater before it and none less after it. It is Hoare's
     * method.
     */
    static void select(double[] keys, int[] items, int from, int to, int nth) {
        for (int low = from, high = to - 1; low < high; ) {
            // A pivot from a scrambled place, so that no regular pattern of points makes it slow.
            double pivot = keys[low + (int) ((((high * 31L + low) * 0x9E3779B97F4A7C15L) >>> 33) % (high - low + 1))];
            int up = low;
            int down = high;
            while (up <= down) {
                while (keys[up] < pivot) {
                    up++;
                }
                while (keys[down] > pivot) {
                    down--;
                }
                if (up <= down) {
                    swap(keys, items, up++, down--);
                }
            }
            low = down < nth ? up : low;
            high = nth < up ? down : high;
        }
    }

    static void sort(double[] keys, int[] items, int from, int to) {
        if (to - from > 1) {
            int middle = (from + to) >>> 1;
            select(keys, items, from, to, middle);
            sort(keys, items, from, middle);
            sort(keys, items, middle + 1, to);
        }
    }

    private static void swap(double[] keys, int[] items, int one, int other) {
        double key = keys[one];
        keys[one] = keys[other];
        keys[other] = key;
        int item = items[one];
        items[one] = items[other];
        items[other] = item;
    }
}
