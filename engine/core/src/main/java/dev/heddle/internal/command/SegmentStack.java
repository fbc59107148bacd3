package dev.heddle.internal.command;

import dev.heddle.internal.storage.Capacity;
import java.util.Arrays;

/** A stack of segments whose upper part can be sorted and turned over in place, without allocation. */
final class SegmentStack {
    private Segment[] segments = {};
    private int size;

    int size() {
        return size;
    }

    Segment get(int index) {
        return segments[index];
    }

    Segment top() {
        return segments[size - 1];
    }

    void push(Segment segment) {
        if (size == segments.length) {
            segments = Arrays.copyOf(segments, Capacity.atLeast(size + 1));
        }
        segments[size++] = segment;
    }

    @SuppressWarnings("NullAway") // Places beyond the size are never read.
    Segment pop() {
        Segment top = segments[--size];
        segments[size] = null;
        return top;
    }

    /** A Shell sort: segments arrive nearly in order, and the library's sort allocates. */
    void sortFrom(int from) {
        for (int gap = (size - from) / 3 + 1; ; gap = gap / 3 + 1) {
            for (int next = from + gap; next < size; next++) {
                Segment segment = segments[next];
                int at = next;
                for (; at - gap >= from && segments[at - gap].key() > segment.key(); at -= gap) {
                    segments[at] = segments[at - gap];
                }
                segments[at] = segment;
            }
            if (gap == 1) {
                return;
            }
        }
    }

    void reverseFrom(int from) {
        for (int low = from, high = size - 1; low < high; low++, high--) {
            Segment swapped = segments[low];
            segments[low] = segments[high];
            segments[high] = swapped;
        }
    }

    void trim() {
        segments = Arrays.copyOf(segments, size);
    }
}
