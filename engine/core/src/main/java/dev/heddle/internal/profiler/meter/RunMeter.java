package dev.heddle.internal.profiler.meter;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * What running code tells the profiler: its rows and its parallel loops. It belongs to the thread that runs the code.
 * By itself it measures the loops of code that is neither a system nor an observer, such as a {@code run} command.
 */
public sealed class RunMeter permits SystemMeter, ObserverMeter {
    final FrameMeter frame;

    long rows;

    @Nullable
    LoopMeter loops;

    private long bytesBeforeLoop;
    private long loopStart;

    RunMeter(FrameMeter frame) {
        this.frame = frame;
    }

    /** Counts rows outside a parallel loop. */
    public final void countRows(long count) {
        rows += count;
    }

    public final LoopMeter beginParallelLoop() {
        loopStart = frame.now();
        bytesBeforeLoop = frame.allocated();
        if (loops == null) {
            loops = new LoopMeter(frame);
        }
        return loops;
    }

    /** Ends a loop that was cut into so many chunks. */
    public final void endParallelLoop(int chunks) {
        requireNonNull(loops).end(chunks);
        long bytes = frame.allocated() - bytesBeforeLoop;
        leaveOutLoop(frame.now() - loopStart, bytes);
    }

    /**
     * Hears what a loop took on this thread. That includes waiting and the meter's own objects, so the loop's pieces
     * are counted instead.
     */
    void leaveOutLoop(long nanos, long bytes) {
        frame.inLoops += nanos;
        frame.claimedBytes += bytes;
    }

    /** Hears of serial work that ends a parallel loop, such as putting its messages in order. */
    public void joinedOutputs(long nanos) {
        frame.inLoops += nanos;
    }
}
