package dev.heddle.internal.profiler.meter;

import static java.util.Objects.requireNonNull;

import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures the pieces of some code's parallel loops, one loop after another. Each of a loop's threads calls the public
 * methods for its own lane. The rest belongs to the thread that started the loop, to which the scheduler hands over
 * their writes when the loop ends.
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
        long innerRows;
        long bytes;
        long pieceStart;

        Share(int lane, long start) {
            this.lane = lane;
            this.start = start;
            end = start;
        }

        void add(long from, long to) {
            if (nanos == 0 && start == end) {
                start = from;
            } else if (from - end >= SEAM_NANOS) {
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
    long rows;
    long bytes;

    private final FrameMeter frame;
    private final @Nullable Share[] shares;

    LoopMeter(FrameMeter frame) {
        this.frame = frame;
        shares = new Share[frame.busy.length];
    }

    public long now() {
        return frame.now();
    }

    public void beginPiece(int lane) {
        Share share = shares[lane];
        if (share == null) {
            share = new Share(lane, now());
            shares[lane] = share;
        }
        share.bytes -= frame.allocated();
        share.pieceStart = now();
    }

    /** Counts the rows of a loop inside a piece. */
    public void countRows(int lane, int count) {
        requireNonNull(shares[lane]).innerRows += count;
    }

    public void endPiece(int lane, int visited) {
        long end = now();
        Share share = requireNonNull(shares[lane]);
        share.bytes += frame.allocated();
        share.add(share.pieceStart, end);
        share.rows += visited;
    }

    /** Ends a loop that was cut into so many chunks. */
    void end(int chunks) {
        long nanos = -work.total();
        long visited = 0;
        for (Share share : shares) {
            if (share != null) {
                nanos += share.nanos;
                visited += share.rows;
                rows += share.rows + share.innerRows;
                bytes += share.bytes;
                share.rows = 0;
                share.innerRows = 0;
                share.bytes = 0;
            }
        }
        long ofChunk = nanos / Math.max(1, chunks);
        if (nanos < ParallelLoop.WORTH_SHARING_NANOS) {
            work = work.plus(new Work(nanos, 0, 0, nanos));
        } else if (visited == 0) {
            // More entities would not widen a loop that is not over rows, such as the sorting of addressed messages.
            work = work.plus(new Work(ofChunk, nanos - ofChunk, 0, ofChunk));
        } else {
            work = work.plus(new Work(0, nanos, ofChunk, 0));
        }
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
