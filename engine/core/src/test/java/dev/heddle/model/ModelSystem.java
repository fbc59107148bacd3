package dev.heddle.model;

import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.OnFailure;
import dev.heddle.model.AppSpec.SystemSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A system or observer in the model: a script behind its conditions, each of which counts changes from its last test.
 */
final class ModelSystem {
    /** Whether its stage is part of the step. */
    final boolean inStep;

    /** The run that is under way, or else the latest. */
    ModelRun run;

    private final ModelApp app;
    private final String name;
    private final ModelHandles handles;
    private final Script script;
    private final List<BooleanSupplier> conditions = new ArrayList<>();
    private long frameOfLastRun = -1;
    private boolean done;

    ModelSystem(ModelApp app, String name, Body body, boolean inStep) {
        this.app = app;
        this.name = name;
        this.inStep = inStep;
        handles = new ModelHandles(app, this);
        script = new Script(name, body, handles, app.digests);
        for (ConditionSpec condition : body.conditions()) {
            ModelHandles own = new ModelHandles(app, this);
            BooleanSupplier test = script.condition(condition, own);
            conditions.add(() -> own.use(test));
        }
    }

    /** Whether it has not run in this frame, and may yet run in another. */
    boolean wasSkipped() {
        return !done && frameOfLastRun < app.clock.frame;
    }

    ModelRun takeTurn(SystemSpec spec) {
        app.meetIf(spec.once() && done, Feature.RUN_ONCE_SYSTEM_IS_DONE);
        app.meetIf(spec.once() && !done && frameOfLastRun >= 0, Feature.RUN_ONCE_SYSTEM_RUNS_AGAIN);
        boolean finished = runIfAllowed(null, script::run);
        done |= (finished && spec.once()) || spec.stage().equals(Stage.STARTUP);
        return run;
    }

    ModelRun observe(Object event) {
        runIfAllowed(event, () -> {
            script.observe(event);
            return false;
        });
        return run;
    }

    private boolean runIfAllowed(Object event, BooleanSupplier body) {
        run = new ModelRun(app, name, event, app.spec.onFailure() == OnFailure.ISOLATE);
        app.world.begin();
        try {
            boolean isOff = event == null && app.switchedOff.contains(Command.switchOf(name.hashCode()));
            app.meetIf(isOff, Feature.SYSTEM_SWITCHED_OFF);
            if (done || isOff || !conditions.stream().allMatch(BooleanSupplier::getAsBoolean)) {
                return false;
            }
            frameOfLastRun = app.clock.frame;
            return handles.use(body);
        } catch (PlannedFailure planned) {
            run.fail();
            return false;
        }
    }
}
