package dev.heddle.internal.profiler.meter;

import dev.heddle.Stage;
import dev.heddle.scheduler.WorkerGroup;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Measures one turn of a system. It belongs to the thread that runs the system, and then to the driver. */
public final class SystemMeter extends RunMeter {
    private final int position;
    private final String name;
    private final int lane;
    private final FlightEvents.@Nullable OfSystem event;
    private final long start;

    private long end;
    private boolean skipped;
    private long inOwnLoops;

    // Each of these starts as minus a running count of the frame's, which is added again at the end.
    private long inStages;
    private long inObservers;
    private long serialInLoops;
    private long bytes;

    private long commands;
    private @Nullable Span flush;
    private FlushTime flushTime = FlushTime.NONE;

    SystemMeter(FrameMeter frame, Stage stage, int position, String name, int lane) {
        super(frame);
        this.position = position;
        this.name = name;
        this.lane = lane;
        event = frame.writesFlightEvents ? new FlightEvents.OfSystem(frame.number, stage.name(), name) : null;
        inStages = -frame.inStages;
        inObservers = -frame.inObservers;
        serialInLoops = -frame.inLoops;
        bytes = -frame.unclaimedBytes();
        start = frame.now();
    }

    /** Other systems may be running, so it leaves the frame's counts alone. */
    @Override
    void leaveOutLoop(long nanos, long loopBytes) {
        inOwnLoops += nanos;
        bytes -= loopBytes;
    }

    @Override
    public void joinedOutputs(long nanos) {
        serialInLoops += nanos;
    }

    public void end(boolean wasSkipped) {
        end = frame.now();
        bytes += frame.unclaimedBytes();
        inStages += frame.inStages;
        inObservers += frame.inObservers;
        serialInLoops += frame.inLoops;
        skipped = wasSkipped;
        if (loops != null) {
            rows += loops.rows;
            bytes += loops.bytes;
        }
        if (event != null && !skipped) {
            event.finish(rows);
        }
    }

    void flush(int count, Consumer<BulkMeter> apply) {
        FlightEvents.Flush flushEvent =
                frame.writesFlightEvents ? new FlightEvents.Flush(frame.number, name, count) : null;
        long inStagesBefore = frame.inStages;
        long inObserversBefore = frame.inObservers;
        long inLoopsBefore = frame.inLoops;
        BulkMeter bulk = new BulkMeter(frame);
        long flushStart = frame.now();
        apply.accept(bulk);
        flush = frame.driverSince(flushStart);
        flushTime = new FlushTime(
                flush.nanos() - (frame.inStages - inStagesBefore),
                frame.inObservers - inObserversBefore,
                frame.inLoops - inLoopsBefore + bulk.elapsed,
                bulk.elapsed,
                bulk.settle());
        commands = count;
        if (flushEvent != null) {
            flushEvent.commit();
        }
    }

    /** Adds its time to the frame's lanes, and returns its record. */
    SystemRun settle() {
        long elapsed = end - start - inStages;
        frame.busy[lane] += elapsed - inOwnLoops;
        frame.busy[WorkerGroup.DRIVER_LANE] += flushTime.nanos();
        Work work = new Work(elapsed - inOwnLoops, 0, 0, serialInLoops);
        List<Span> pieces = List.of();
        if (loops != null) {
            work = work.plus(loops.work);
            pieces = loops.settle();
        }
        Usage usage = new Usage(rows, elapsed - inObservers, work.total() - inObservers, bytes);
        return new SystemRun(
                name, position, skipped, new Span(lane, start, end), work, usage, pieces, commands, flush, flushTime);
    }
}
