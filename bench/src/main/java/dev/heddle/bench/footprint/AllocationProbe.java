package dev.heddle.bench.footprint;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * Given a number of threads, prints the bytes that the whole JVM allocates in a sample of steady frames: the median
 * one.
 */
final class AllocationProbe {
    static final int FRAMES_PER_SAMPLE = 1_000;

    /** Enough that the JIT compiler has also got round to the code that runs only once a frame. */
    private static final int WARM_UP_FRAMES = 300_000;

    private static final int SAMPLES = 9;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private AllocationProbe() {}

    public static void main(String[] args) {
        BusyApp app = new BusyApp(Integer.parseInt(args[0]));
        app.run(WARM_UP_FRAMES);
        long[] samples = new long[SAMPLES];
        Arrays.setAll(samples, sample -> bytesAllocatedBy(() -> app.run(FRAMES_PER_SAMPLE)));
        app.closeAndCheck();
        System.out.println(FrameStatistics.median(samples));
    }

    /** Counts all threads. This one is read innermost, because reading the others allocates. */
    static long bytesAllocatedBy(Runnable work) {
        long othersBefore = allocatedByOtherThreads();
        long ownBefore = THREADS.getCurrentThreadAllocatedBytes();
        work.run();
        long own = THREADS.getCurrentThreadAllocatedBytes() - ownBefore;
        return own + allocatedByOtherThreads() - othersBefore;
    }

    private static long allocatedByOtherThreads() {
        long self = Thread.currentThread().getId();
        return Arrays.stream(THREADS.getAllThreadIds())
                .filter(id -> id != self)
                .map(THREADS::getThreadAllocatedBytes)
                .sum();
    }
}
