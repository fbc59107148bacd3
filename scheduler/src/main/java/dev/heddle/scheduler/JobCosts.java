package dev.heddle.scheduler;

/**
 * What a graph's jobs have cost lately, and what follows: which ready job goes first, and how many helpers would pay.
 *
 * <p>The thread that ran a job records its cost. The driver alone calls {@link #review}, between runs.
 */
final class JobCosts {
    /** About what it costs to wake a helper and wait for its last job. */
    private static final long FORK_NANOS = 8_000;

    /** About what the shared counters add to each job. */
    private static final long HAND_OVER_NANOS = 150;

    private static final int NEGLIGIBLE_PART = 8;

    /** More than an interrupt adds. A job that takes this much longer may well do so again, as an autosave does. */
    private static final long SPIKE_NANOS = 1_000_000;

    private static final int REVIEWS_AFTER_A_SPIKE = 256;

    private final JobGraph graph;
    private final int threads;
    private final long[] nanos;
    private final long[] remainingPath;
    private final int[] positionByRank;
    private final int[] rankByPosition;
    private long total;
    private boolean worthForking = true;
    // Threads race for these two, which only changes whom they wake.
    private boolean anyJobHasGrown;
    private boolean anyJobHasSpiked;

    /** For so many more reviews, no job is trusted to be cheap. */
    private int waryReviews;

    /** The jobs of the ranks below this each lead to enough work for a thread. At first that is assumed of all. */
    private int costlyRanks;

    /** Likewise, those that lead to enough for a thread that has no core. */
    private int longRanks;

    private long meanOfCheapJobs;

    JobCosts(JobGraph graph, int threads) {
        this.graph = graph;
        this.threads = threads;
        costlyRanks = graph.size();
        longRanks = graph.size();
        nanos = new long[graph.size()];
        remainingPath = new long[graph.size()];
        positionByRank = new int[graph.size()];
        rankByPosition = new int[graph.size()];
        for (int position = 0; position < graph.size(); position++) {
            positionByRank[position] = position;
            rankByPosition[position] = position;
        }
    }

    /** Rises at once and falls gradually, since running a costly graph on one thread is the worse mistake. */
    void record(int position, long measured) {
        long old = nanos[position];
        // Neighbouring jobs run on other threads, so a write that says nothing new is left out.
        if (Math.abs(measured - old) > old / NEGLIGIBLE_PART) {
            nanos[position] = Math.max(measured, (old + measured) / 2);
        }
        if (measured > 2 * old + FORK_NANOS) {
            anyJobHasGrown = true;
            anyJobHasSpiked |= old > 0 && measured > 2 * old + SPIKE_NANOS;
        }
    }

    /** Whether a job has grown so much since the last review that the next should not wait. */
    boolean anyJobHasGrown() {
        return anyJobHasGrown;
    }

    void review() {
        waryReviews = anyJobHasSpiked ? REVIEWS_AFTER_A_SPIKE : Math.max(0, waryReviews - 1);
        anyJobHasSpiked = false;
        anyJobHasGrown = false;
        total = 0;
        long criticalPath = 0;
        for (int position = nanos.length - 1; position >= 0; position--) {
            long longestTail = 0;
            for (int successor : graph.successors[position]) {
                longestTail = Math.max(longestTail, remainingPath[successor]);
            }
            remainingPath[position] = nanos[position] + longestTail;
            criticalPath = Math.max(criticalPath, remainingPath[position]);
            total += nanos[position];
        }
        worthForking = total - Math.max(criticalPath, total / threads) > overhead(nanos.length);
        if (worthForking) {
            rankLongestPathFirst();
            findCheapJobs();
        }
    }

    private void findCheapJobs() {
        int rank = nanos.length;
        long cheap = 0;
        while (rank > 0 && remainingPath[positionByRank[rank - 1]] < FORK_NANOS) {
            cheap += nanos[positionByRank[--rank]];
        }
        costlyRanks = rank;
        longRanks = 0;
        while (longRanks < rank && remainingPath[positionByRank[longRanks]] >= WorkerGroup.NANOS_BEYOND_THE_CORES) {
            longRanks++;
        }
        meanOfCheapJobs = cheap / Math.max(1, nanos.length - rank);
    }

    /** Any thread may ask. One that races with a review may get a stale answer, which only changes whom it wakes. */
    int threadsWorthWaking(ReadySet readyRanks) {
        if (anyJobHasGrown || waryReviews > 0) {
            return readyRanks.size();
        }
        int costly = readyRanks.countBelow(costlyRanks);
        return costly + (int) ((readyRanks.size() - costly) * meanOfCheapJobs / FORK_NANOS);
    }

    /** Like {@link #threadsWorthWaking}, when each core has a thread already. */
    int threadsWorthTakingTurns(ReadySet readyRanks) {
        return anyJobHasSpiked ? readyRanks.size() : readyRanks.countBelow(longRanks);
    }

    /** An insertion sort: the ranking seldom changes much, and this allocates nothing. */
    private void rankLongestPathFirst() {
        for (int next = 1; next < positionByRank.length; next++) {
            int position = positionByRank[next];
            int rank = next;
            while (rank > 0 && remainingPath[positionByRank[rank - 1]] < remainingPath[position]) {
                positionByRank[rank] = positionByRank[rank - 1];
                rank--;
            }
            positionByRank[rank] = position;
        }
        for (int rank = 0; rank < positionByRank.length; rank++) {
            rankByPosition[positionByRank[rank]] = rank;
        }
    }

    /** What sharing a graph of so many jobs costs, beyond the jobs themselves. */
    static long overhead(int jobs) {
        return FORK_NANOS + HAND_OVER_NANOS * jobs;
    }

    boolean worthForking() {
        return worthForking;
    }

    /** Whether a whole run took so much longer than expected that the costs should be measured again. */
    boolean isSurprise(long runNanos) {
        return runNanos > total + overhead(nanos.length);
    }

    int rankOf(int position) {
        return rankByPosition[position];
    }

    int positionOf(int rank) {
        return positionByRank[rank];
    }
}
