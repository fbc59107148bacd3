package dev.heddle.internal.profiler.meter;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures one run of a stage. Each system's thread fills that system's place, and the driver reads them all once the
 * scheduler has returned, which makes them visible.
 */
public final class StageMeter implements Turns {
    private final FrameMeter frame;
    private final Stage stage;
    private final @Nullable SystemMeter[] systems;
    private final FlightEvents.@Nullable OfStage event;
    private final long inStagesBefore;
    private final long inObserversBefore;
    private final long inLoopsBefore;
    private final long bytesBefore;
    private final long start;
    private CommandKinds kinds = CommandKinds.NONE;

    StageMeter(FrameMeter frame, Stage stage, int size, long bytesBefore) {
        this.bytesBefore = bytesBefore;
        this.frame = frame;
        this.stage = stage;
        systems = new SystemMeter[size];
        event = frame.writesFlightEvents ? new FlightEvents.OfStage(frame.number, stage.name()) : null;
        inStagesBefore = frame.inStages;
        inObserversBefore = frame.inObservers;
        inLoopsBefore = frame.inLoops;
        start = frame.now();
    }

    /** Called by the thread that is about to run the system. */
    public SystemMeter beginSystem(int position, String name, int lane) {
        SystemMeter system = new SystemMeter(frame, stage, position, name, lane);
        systems[position] = system;
        return system;
    }

    /** Notes the kinds of the commands that wait for the flush. Counting them is no part of the stage's time. */
    public void countKinds(Supplier<CommandKinds> count) {
        long before = frame.now();
        kinds = count.get();
        frame.setClockBackTo(before);
    }

    /** Applies and measures the commands of a system that has run. */
    @Override
    public void take(int position, int commands, Consumer<BulkMeter> apply) {
        requireNonNull(systems[position]).flush(commands, apply);
    }

    public void end() {
        List<SystemRun> runs = new ArrayList<>(systems.length);
        for (SystemMeter system : systems) {
            if (system != null) {
                runs.add(system.settle());
            }
        }
        Span span = frame.driverSince(start);
        frame.inStages = inStagesBefore + span.nanos();
        frame.inObservers = inObserversBefore;
        frame.inLoops = inLoopsBefore;
        frame.add(new StageRun(stage, systems.length, span, kinds, Collections.unmodifiableList(runs)));
        if (event != null) {
            event.commit();
        }
        long unclaimed = frame.unclaimedBytes() - bytesBefore;
        frame.claimedBytes += unclaimed;
    }
}
