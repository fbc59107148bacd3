package dev.heddle.internal.profiler.meter;

import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures the parallel loops of one turn of a system, one after another. The loop's threads call {@link #now} and
 * {@link #ranPiece}, each for its own lane. The rest belongs to the system's thread, to which the scheduler hands over
 * their writes when a loop ends.
 */
public final class LoopMeter {
    /** For the timeline alone: a system may run any number of loops. */
    private static final int MAX_PIECES_PER_LANE = 256;

    /** A lane's pieces that are nearer than this are kept as one. */
    private static final long SEAM_NANOS = 2_000;

    /** Made by the lane's own thread, so that no two share a cache line. */
    private static final class Share {
        final int lane;
        final List<Span> earlier = new ArrayList<>();
        long start;
        long end;
        long nanos;
        long rows;

        Share(int lane, long start) {
            this.lane = lane;
            this.start = start;
            end = start;
        }

        void add(long from, long to) {
            if (from - end >= SEAM_NANOS) {
                if (earlier.size() < MAX_PIECES_PER_LANE) {
                    earlier.add(latest());
                }
                start = from;
            }
            end = to;
            nanos += to - from;
        }

        Span latest() {
            return new Span(lane, start, end);
        }
    }

    Work work = Work.NONE;
    long elapsed;
    long rows;

    private final FrameMeter frame;
    private final @Nullable Share[] shares;
    private long start;

    LoopMeter(FrameMeter frame) {
        this.frame = frame;
        shares = new Share[frame.busy.length];
    }

    void begin() {
        start = now();
    }

    public long now() {
        return frame.now();
    }

    public void ranPiece(int lane, long since, int visited) {
        Share share = shares[lane];
        if (share == null) {
            share = new Share(lane, since);
            shares[lane] = share;
        }
        share.add(since, now());
        share.rows += visited;
    }

    /** Ends a loop that was cut into so many chunks. */
    public void end(int chunks) {
        elapsed += now() - start;
        long nanos = -work.serial() - work.parallel();
        rows = 0;
        for (Share share : shares) {
            if (share != null) {
                nanos += share.nanos;
                rows += share.rows;
            }
        }
        work = work.plus(
                nanos < ParallelLoop.WORTH_SHARING_NANOS
                        ? new Work(nanos, 0, 0)
                        : new Work(0, nanos, nanos / Math.max(1, chunks)));
    }

    /** Adds its time to the frame's lanes, and returns what each did. */
    List<Span> settle() {
        List<Span> pieces = new ArrayList<>();
        for (Share share : shares) {
            if (share != null) {
                frame.busy[share.lane] += share.nanos;
                pieces.addAll(share.earlier);
                pieces.add(share.latest());
            }
        }
        return Collections.unmodifiableList(pieces);
    }
}
