package dev.heddle.internal.profiler.meter;

import org.jspecify.annotations.Nullable;

/**
 * Adds up one observer's calls in a frame. It belongs to the driver, and allocates nothing for a call.
 *
 * <p>Asking for the allocated bytes takes longer than a short call does, so the frame's clock stands still meanwhile.
 */
public final class ObserverMeter extends RunMeter {
    /** For a call that begins before this one has ended, because the observer has set itself off. */
    private @Nullable ObserverMeter inner;

    private boolean running;
    private long start;
    private long startBytes;
    private long inLoops;

    private long calls;
    private long elapsed;
    private long bytes;

    ObserverMeter(FrameMeter frame) {
        super(frame);
    }

    /** Begins a call, and returns its meter. The clock has been stopped at the given time. */
    ObserverMeter begin(long stoppedAt) {
        ObserverMeter free = this;
        while (free.running) {
            if (free.inner == null) {
                long before = frame.allocated();
                free.inner = new ObserverMeter(frame);
                frame.claimedBytes += frame.allocated() - before;
            }
            free = free.inner;
        }
        free.running = true;
        free.start = stoppedAt - frame.inStages - frame.inObservers;
        free.startBytes = frame.unclaimedBytes();
        frame.setClockBackTo(stoppedAt);
        return free;
    }

    @Override
    void leaveOutLoop(long nanos, long loopBytes) {
        super.leaveOutLoop(nanos, loopBytes);
        inLoops += nanos;
    }

    public void end() {
        long end = frame.now();
        long ownNanos = end - frame.inStages - frame.inObservers - start;
        long ownBytes = frame.unclaimedBytes() - startBytes;
        frame.inObservers += ownNanos;
        frame.claimedBytes += ownBytes;
        running = false;
        calls++;
        elapsed += ownNanos;
        bytes += ownBytes;
        frame.setClockBackTo(end);
    }

    Usage usage() {
        Usage own = loops == null
                ? new Usage(calls, elapsed, elapsed, bytes)
                : new Usage(calls, elapsed, elapsed - inLoops + loops.work.total(), bytes + loops.bytes);
        return inner == null ? own : own.plus(inner.usage());
    }
}
