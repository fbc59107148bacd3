package dev.heddle.bench.soak;

import java.util.Collections;
import java.util.List;

/**
 * What a soak counted.
 *
 * @param heapAfterGc the bytes in use after a full collection, at even intervals
 */
public record Outcome(long frames, long refusals, List<Balance> balances, List<Long> heapAfterGc) {
    /** Two counts of one thing, which must be equal. */
    public record Balance(String what, long expected, long actual) {
        public boolean holds() {
            return expected == actual;
        }
    }

    /** What compiled code's metadata and the inbox's momentary contents may add. */
    private static final long HEAP_SLACK_BYTES = 4 << 20;

    /** Whether the heap never grew past its first sample by more than the slack. */
    public boolean heapIsFlat() {
        return Collections.max(heapAfterGc) <= heapAfterGc.get(0) + HEAP_SLACK_BYTES;
    }

    public boolean passed() {
        return heapIsFlat() && balances.stream().allMatch(Balance::holds);
    }
}
