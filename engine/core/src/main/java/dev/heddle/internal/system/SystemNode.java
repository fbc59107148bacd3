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
    private final Memory memory;

    SystemNode(Stage stage, Setup setup, BooleanSupplier body) {
        this.stage = stage;
        this.setup = setup;
        this.body = body;
        memory = setup.memory;
    }

    /** Runs the system if it should, and returns why it failed, if it did. */
    @Nullable
    Throwable run(DirectAccess access, int lane, long tick) {
        if (memory.done) {
            return null;
        }
        boolean done = false;
        Throwable thrown = null;
        access.begin(setup.scope, lane, tick);
        try {
            done = body.getAsBoolean();
        } catch (Throwable fromSystem) {
            thrown = fromSystem;
        }
        Throwable failure = access.end(setup.scope, thrown);
        memory.done = done && failure == null;
        return failure;
    }

    /** Like {@link #run}, with a record of its turn. */
    @Nullable
    Throwable runMeasured(DirectAccess access, int lane, long tick, StageMeter stageMeter, int position) {
        if (memory.done) {
            return null;
        }
        SystemMeter meter = stageMeter.beginSystem(position, setup.name(), lane);
        setup.scope.setMeter(meter);
        Throwable failure = run(access, lane, tick);
        setup.scope.setMeter(null);
        meter.end(setup.gate.bodyLastRun.began() < tick && failure == null);
        return failure;
    }
}
