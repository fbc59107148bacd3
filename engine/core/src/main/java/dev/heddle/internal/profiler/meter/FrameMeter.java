package dev.heddle.internal.profiler.meter;

import dev.heddle.Stage;
import dev.heddle.scheduler.WorkerGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures one frame. It belongs to the driver; systems on other threads only read it.
 *
 * <p>An on-demand stage runs inside a system, flush or drain. Each of those subtracts what {@link #inStages} gained
 * meanwhile, so that no time counts twice.
 */
public final class FrameMeter {
    /** A host may run any number of steps in a frame. */
    private static final int MAX_WEIGHT = 50_000;

    final long number;
    final boolean writesFlightEvents;
    final long[] busy;

    /** The time in finished stages, of which a nested one counts within the one around it. */
    long inStages;

    private final LongSupplier clock;
    private final Consumer<StageRun> overflow;
    private final List<StageRun> stages = new ArrayList<>();
    private final FlightEvents.@Nullable Frame event;
    private final long start;
    private long pausedAt;
    private long pausedNanos;
    private int weight;
    private boolean whole = true;
    private Span drain;
    private long drainNanos;
    private int inboxDepth;

    /** Begins a frame. The stages that are too many to keep go to the overflow as they end. */
    public FrameMeter(long number, int lanes, LongSupplier clock, Consumer<StageRun> overflow) {
        this(number, lanes, clock, overflow, FlightEvents.isRecorderInUse());
    }

    private FrameMeter(
            long number, int lanes, LongSupplier clock, Consumer<StageRun> overflow, boolean writesFlightEvents) {
        this.writesFlightEvents = writesFlightEvents;
        this.number = number;
        this.clock = clock;
        this.overflow = overflow;
        busy = new long[lanes];
        event = writesFlightEvents ? new FlightEvents.Frame(number) : null;
        start = now();
        drain = driverSince(start);
    }

    /** Measures a made-up frame, so that loading the meters' classes does not make the first real one the slowest. */
    public static void rehearse() {
        FrameMeter frame = new FrameMeter(0, 1, () -> 0, stage -> {}, false);
        frame.drain(() -> 0);
        StageMeter stage = frame.beginStage(Stage.UPDATE, 1);
        SystemMeter system = stage.beginSystem(0, "", 0);
        LoopMeter loop = system.beginParallelLoop();
        loop.ranPiece(0, 0, 0);
        loop.end(1);
        system.end(false);
        stage.take(0, 0, () -> {});
        stage.end();
        frame.end(0);
        if (FlightEvents.isRecorderInUse()) {
            FlightEvents.load();
        }
    }

    long now() {
        return clock.getAsLong();
    }

    Span driverSince(long from) {
        return new Span(WorkerGroup.DRIVER_LANE, from, now());
    }

    /** Stops counting while a host has control. */
    public void pause() {
        pausedAt = now();
    }

    public void resume() {
        pausedNanos += now() - pausedAt;
    }

    /** Runs and measures the inbox's drain, which returns how many sends it found. */
    public void drain(IntSupplier drainInbox) {
        FlightEvents.Drain drainEvent = writesFlightEvents ? new FlightEvents.Drain(number) : null;
        long inStagesBefore = inStages;
        long drainStart = now();
        inboxDepth = drainInbox.getAsInt();
        drain = driverSince(drainStart);
        drainNanos = drain.nanos() - (inStages - inStagesBefore);
        if (drainEvent != null) {
            drainEvent.finish(inboxDepth);
        }
    }

    public StageMeter beginStage(Stage stage, int systems) {
        return new StageMeter(this, stage, systems);
    }

    void add(StageRun stage) {
        int more = stage.weight();
        whole &= weight + more <= MAX_WEIGHT;
        if (whole) {
            weight += more;
            stages.add(stage);
        } else {
            overflow.accept(stage);
        }
    }

    public FrameTrace end(long inboxRefusals) {
        Span span = driverSince(start);
        long nanos = span.nanos() - pausedNanos;
        // Between its systems a driver with helpers may be waiting for them; one without never is.
        busy[WorkerGroup.DRIVER_LANE] = busy.length == 1 ? nanos : busy[WorkerGroup.DRIVER_LANE] + nanos - inStages;
        if (event != null) {
            event.finish(inboxRefusals);
        }
        return new FrameTrace(
                number,
                span,
                nanos,
                drain,
                drainNanos,
                nanos - inStages - drainNanos,
                inboxDepth,
                inboxRefusals,
                Arrays.stream(busy).boxed().toList(),
                List.copyOf(stages),
                weight,
                whole);
    }
}
