package dev.heddle.internal.system;

import dev.heddle.Stage;
import dev.heddle.internal.profiler.meter.StageMeter;
import dev.heddle.internal.profiler.meter.SystemMeter;
import dev.heddle.internal.world.DirectAccess;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A system that has been set up. The thread that runs it owns its fields, and the driver does between stages. */
final class SystemNode {
    final Stage stage;
    final Setup setup;
    private final BooleanSupplier body;
    private final SystemState systemState;

    SystemNode(Stage stage, Setup setup, BooleanSupplier body) {
        this.stage = stage;
        this.setup = setup;
        this.body = body;
        systemState = setup.systemState;
    }

    /** Runs the system if it should, and returns why it failed, if it did. */
    @Nullable
    Throwable run(DirectAccess access, int lane, long tick) {
        if (systemState.done) {
            return null;
        }
        boolean done = false;
        Throwable thrown = null;
        access.begin(setup.context, lane, tick);
        try {
            done = body.getAsBoolean();
        } catch (Throwable fromSystem) {
            thrown = fromSystem;
        }
        Throwable failure = access.end(setup.context, thrown);
        systemState.done = done && failure == null;
        return failure;
    }

    /** Like {@link #run}, with a record of its turn. */
    @Nullable
    Throwable runMeasured(DirectAccess access, int lane, long tick, StageMeter stageMeter, int position) {
        if (systemState.done) {
            return null;
        }
        SystemMeter meter = stageMeter.beginSystem(position, setup.name(), lane);
        setup.context.setMeter(meter);
        Throwable failure = run(access, lane, tick);
        setup.context.setMeter(null);
        meter.end(setup.conditions.bodyLastRun.began() < tick && failure == null);
        return failure;
    }
}
