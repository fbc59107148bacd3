package dev.heddle.internal.profiler.meter;

import dev.heddle.Stage;
import dev.heddle.scheduler.WorkerGroup;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Measures one turn of a system. It belongs to the thread that runs the system, and then to the driver. The threads of
 * its parallel loops may call {@link #countRows}.
 */
public final class SystemMeter {
    private final FrameMeter frame;
    private final int position;
    private final String name;
    private final int lane;
    private final LongAdder rows = new LongAdder();
    private final FlightEvents.@Nullable OfSystem event;
    private final long inStagesBefore;
    private final long start;
    private @Nullable LoopMeter loops;
    private long end;
    private long ownNanos;
    private boolean skipped;
    private long commands;
    private @Nullable Span flush;
    private long flushNanos;

    SystemMeter(FrameMeter frame, Stage stage, int position, String name, int lane) {
        this.frame = frame;
        this.position = position;
        this.name = name;
        this.lane = lane;
        event = frame.writesFlightEvents ? new FlightEvents.OfSystem(frame.number, stage.name(), name) : null;
        inStagesBefore = frame.inStages;
        start = frame.now();
    }

    public void countRows(long count) {
        rows.add(count);
    }

    /** Called by the system's own thread. */
    public LoopMeter beginParallelLoop() {
        if (loops == null) {
            loops = new LoopMeter(frame);
        }
        loops.begin();
        return loops;
    }

    public void end(boolean wasSkipped) {
        end = frame.now();
        skipped = wasSkipped;
        ownNanos = end - start - (frame.inStages - inStagesBefore) - (loops == null ? 0 : loops.elapsed);
        if (event != null && !skipped) {
            event.finish(rows());
        }
    }

    private long rows() {
        return rows.sum() + (loops == null ? 0 : loops.rows);
    }

    void flush(int count, Runnable apply) {
        FlightEvents.Flush flushEvent =
                frame.writesFlightEvents ? new FlightEvents.Flush(frame.number, name, count) : null;
        long inStagesBeforeFlush = frame.inStages;
        long flushStart = frame.now();
        apply.run();
        flush = frame.driverSince(flushStart);
        flushNanos = flush.nanos() - (frame.inStages - inStagesBeforeFlush);
        commands = count;
        if (flushEvent != null) {
            flushEvent.commit();
        }
    }

    /** Adds its time to the frame's lanes, and returns its record. */
    SystemRun settle() {
        frame.busy[lane] += ownNanos;
        frame.busy[WorkerGroup.DRIVER_LANE] += flushNanos;
        Work work = new Work(ownNanos, 0, 0);
        List<Span> pieces = List.of();
        if (loops != null) {

            work = work.plus(loops.work);
            pieces = loops.settle();
        }
        return new SystemRun(
                name, position, skipped, new Span(lane, start, end), work, pieces, rows(), commands, flush, flushNanos);
    }
}
