package dev.heddle.internal.trace;

import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Measures the parallel loops of one turn of a system, one after another. The loop's threads call {@link #now} and {@link #ranPiece};
 * the rest belongs to the system's thread, for which the scheduler waits until they are done.
 */
public final class LoopMeter {
    /** For the timeline alone: a system may run any number of loops. */
    private static final int MAX_PIECES = 1_024;

    /** A lane's pieces that are nearer than this are kept as one. */
    private static final long SEAM_NANOS = 2_000;

    final List<Span> pieces = new ArrayList<>();
    Work work = Work.NONE;
    long elapsed;

    private final FrameMeter frame;
    private final Queue<Span> ran = new ConcurrentLinkedQueue<>();
    private final long[] busy;
    private long start;

    LoopMeter(FrameMeter frame) {
        this.frame = frame;
        busy = new long[frame.busy.length];
    }

    void begin() {
        start = now();
    }

    public long now() {
        return frame.now();
    }

    public void ranPiece(int lane, long since) {
        ran.add(new Span(lane, since, now()));
    }

    /** Ends a loop that was cut into so many chunks. */
    public void end(int chunks) {
        elapsed += now() - start;
        @Nullable Span[] latest = new Span[busy.length];
        long nanos = 0;
        for (Span piece = ran.poll(); piece != null; piece = ran.poll()) {
            nanos += piece.nanos();
            busy[piece.lane()] += piece.nanos();
            latest[piece.lane()] = joined(latest[piece.lane()], piece);
        }
        for (Span piece : latest) {
            keep(piece);
        }
        work = work.plus(
                nanos < ParallelLoop.WORTH_SHARING_NANOS
                        ? new Work(nanos, 0, 0)
                        : new Work(0, nanos, nanos / Math.max(1, chunks)));
    }

    private Span joined(@Nullable Span earlier, Span piece) {
        if (earlier != null && piece.start() - earlier.end() < SEAM_NANOS) {
            return new Span(piece.lane(), earlier.start(), piece.end());
        }
        keep(earlier);
        return piece;
    }

    private void keep(@Nullable Span piece) {
        if (piece != null && pieces.size() < MAX_PIECES) {
            pieces.add(piece);
        }
    }

    void addBusyTimeTo(long[] lanes) {
        Arrays.setAll(lanes, lane -> lanes[lane] + busy[lane]);
    }
}
