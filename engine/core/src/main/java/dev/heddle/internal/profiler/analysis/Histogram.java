package dev.heddle.internal.profiler.analysis;

/** Counts times in buckets a 32nd of a doubling wide, and keeps only the doublings that it has seen. */
final class Histogram {
    private static final int BUCKET_BITS = 5;
    private static final int BUCKETS = 1 << BUCKET_BITS;

    /** Range 0 counts the values below {@code BUCKETS} exactly, and each later one a doubling. */
    private final long[][] ranges = new long[Long.SIZE - BUCKET_BITS][];

    private long min = Long.MAX_VALUE;

    long count;
    long total;
    long max;

    void add(long measured) {
        long nanos = Math.max(0, measured);
        int range = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(nanos) - BUCKET_BITS);
        if (ranges[range] == null) {
            ranges[range] = new long[BUCKETS];
        }
        ranges[range][(int) (nanos >> shiftOf(range)) & (BUCKETS - 1)]++;
        count++;
        total += nanos;
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
    }

    /** The least time within which this many in a hundred ended, or 0 if there are none. */
    long percentile(int percent) {
        long rank = (count * percent + 99) / 100;
        for (int range = 0; range < ranges.length; range++) {
            for (int bucket = 0; ranges[range] != null && bucket < BUCKETS; bucket++) {
                rank -= ranges[range][bucket];
                if (rank <= 0) {
                    return Math.max(min, Math.min(max, middleOf(range, bucket)));
                }
            }
        }
        return 0;
    }

    private static long middleOf(int range, int bucket) {
        long lowest = (long) (range == 0 ? bucket : BUCKETS + bucket) << shiftOf(range);
        return lowest + (1L << shiftOf(range)) / 2;
    }

    private static int shiftOf(int range) {
        return Math.max(0, range - 1);
    }
}
