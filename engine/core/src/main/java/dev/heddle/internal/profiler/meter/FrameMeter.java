package dev.heddle.internal.profiler.meter;

import dev.heddle.Stage;
import dev.heddle.scheduler.WorkerGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures one frame. It belongs to the driver; systems on other threads only read it.
 *
 * <p>An on-demand stage runs inside a system, flush or drain. Each of those subtracts what {@link #inStages} gained
 * meanwhile, so that no time counts twice. The other running counts work alike. The driver moves them, and the clock,
 * only while no system is running on another thread.
 */
public final class FrameMeter {
    /** A host may run any number of steps in a frame. */
    private static final int MAX_WEIGHT = 50_000;

    final long number;
    final boolean writesFlightEvents;
    final long[] busy;

    /** The time in finished stages, of which a nested one counts within the one around it. */
    long inStages;

    /** The time in finished calls of observers, outside finished stages. */
    long inObservers;

    /** The time in parallel loops that are no system's, outside finished stages. */
    long inLoops;

    /** What the driver has allocated in finished stages, observers and those loops, or for the profiler. */
    long claimedBytes;

    private final Map<String, ObserverMeter> observers = new HashMap<>();
    private final RunMeter otherCode = new RunMeter(this);

    /** Any of the frame's threads may clear it, and the scheduler hands that over to the driver. */
    private boolean countsBytes = true;

    /** The profiler's own time, for which the clock has stood still. */
    private long stoppedNanos;

    private long drainInLoops;
    private @Nullable Subject subject;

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
        loop.beginPiece(0);
        loop.endPiece(0, 0);
        system.endParallelLoop(1);
        frame.beginObserver("").end();
        stage.countKinds(() -> CommandKinds.NONE);
        system.end(false);
        stage.take(0, 0, bulk -> {});
        stage.end();
        frame.end(0);
        if (FlightEvents.isRecorderInUse()) {
            FlightEvents.load();
        }
    }

    long now() {
        return clock.getAsLong() - stoppedNanos;
    }

    void setClockBackTo(long time) {
        stoppedNanos = clock.getAsLong() - time;
    }

    /** What the calling thread has allocated. */
    long allocated() {
        long bytes = AllocatedBytes.ofThisThread();
        if (bytes < 0) {
            countsBytes = false;
        }
        return bytes;
    }

    long unclaimedBytes() {
        return allocated() - claimedBytes;
    }

    /** Lets a stage show the profiler its app, whose observers are measured from then on. */
    public void introduce(Subject app) {
        if (subject == null) {
            subject = app;
            app.setMeter(this);
        }
    }

    public @Nullable Subject subject() {
        return subject;
    }

    /** What measures the parallel loops of code that is neither a system nor an observer. */
    public RunMeter otherCode() {
        return otherCode;
    }

    /** Begins a call of an observer. */
    public ObserverMeter beginObserver(String name) {
        long stoppedAt = now();
        ObserverMeter meter = observers.get(name);
        if (meter == null) {
            long before = allocated();
            meter = new ObserverMeter(this);
            observers.put(name, meter);
            claimedBytes += allocated() - before;
        }
        return meter.begin(stoppedAt);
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
        long inLoopsBefore = inLoops;
        long drainStart = now();
        inboxDepth = drainInbox.getAsInt();
        drain = driverSince(drainStart);
        drainNanos = drain.nanos() - (inStages - inStagesBefore);
        drainInLoops = inLoops - inLoopsBefore;
        if (drainEvent != null) {
            drainEvent.finish(inboxDepth);
        }
    }

    public StageMeter beginStage(Stage stage, int systems) {
        // Read first, since the meter itself is allocated before its arguments are evaluated.
        long bytesBefore = unclaimedBytes();
        return new StageMeter(this, stage, systems, bytesBefore);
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
        Map<String, Usage> usages = new HashMap<>();
        observers.forEach((name, meter) -> usages.put(name, meter.usage()));
        return new FrameTrace(
                number,
                span,
                nanos,
                drain,
                drainNanos,
                nanos - inStages - drainNanos,
                drainInLoops,
                inLoops - drainInLoops,
                Map.copyOf(usages),
                countsBytes,
                inboxDepth,
                inboxRefusals,
                Arrays.stream(busy).boxed().toList(),
                List.copyOf(stages),
                weight,
                whole);
    }
}
