package dev.heddle.internal.world;

import dev.heddle.Commands;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.Recorder;
import dev.heddle.internal.query.QueryOwner;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.ComponentTypes;
import dev.heddle.scheduler.WorkerGroup;

/**
 * Owns the world's queries, which run in whichever context has direct access.
 *
 * <p>Outside any system no stage will end, so there the outermost loop counts as a run of its own, and its commands are
 * applied when it returns. A command that is recorded outside any loop is a run by itself.
 */
final class WorldQueries extends Recorder implements QueryOwner {
    record OpenLoops(int count, int mark) {}

    private final WorldState state;
    private final DirectAccess access;
    private int openLoops;
    private int mark;

    WorldQueries(WorldState state, DirectAccess access) {
        this.state = state;
        this.access = access;
    }

    @Override
    public boolean isDirect() {
        return true;
    }

    @Override
    public void requireDeclaring() {
        RunContext context = access.toDeclare();
        if (context.isInParallelLoop()) {
            throw new IllegalStateException(
                    context.subject() + " declares a query in a parallel loop. Declare it before the loop.");
        }
    }

    @Override
    public ComponentType register(Class<?> key) {
        ComponentTypes types = state.app.storage().types;
        if (access.isBuilding()) {
            return types.register(key);
        }
        RunContext context = access.enter();
        try {
            return types.register(key);
        } finally {
            access.exit(context);
        }
    }

    @Override
    public RunContext context() {
        return access.toRead();
    }

    @Override
    public void mayWrite() {
        access.noteChange();
    }

    @Override
    public RunContext beginLoop() {
        RunContext context = access.enter();
        if (isOutside(context) && openLoops++ == 0) {
            mark = state.applier.mark();
            context.begin(WorkerGroup.DRIVER_LANE, state.app.storage().now.value);
            context.random.keyBy(state.failures.frame());
            state.app.workers().adoptContextLoader();
        }
        return context;
    }

    @Override
    public void endLoop(RunContext context) {
        try {
            if (isOutside(context) && --openLoops == 0) {
                context.end();
                applyRecorded(mark, context.faults().failureOfRun(null) == null);
            }
        } finally {
            access.exit(context);
        }
    }

    private void applyRecorded(int from, boolean loopsSucceeded) {
        if (state.applier.mark() == from) {
            return;
        }
        if (loopsSucceeded && !state.failures.hasStopped()) {
            access.noteChange();
            state.applier.interrupting(() -> state.applier.applyAbove(from));
        } else {
            state.applier.dropAbove(from);
            state.failures.requireNone("refuses commands");
        }
    }

    private boolean isOutside(RunContext context) {
        return context == access.outside && !context.isInParallelLoop();
    }

    boolean isLooping() {
        return openLoops > 0;
    }

    /** Lets the code that runs next have outermost loops of its own. */
    OpenLoops setAside() {
        OpenLoops open = new OpenLoops(openLoops, mark);
        openLoops = 0;
        return open;
    }

    void restore(OpenLoops open) {
        openLoops = open.count;
        mark = open.mark;
    }

    @Override
    public Commands commands() {
        RunContext context = access.toRead();
        return context == access.outside ? this : context.output.commands;
    }

    @Override
    protected CommandBuffer open() {
        if (!isOutside(access.toRead())) {
            throw new IllegalStateException("The commands of a row of a World query are used in a parallel loop or a"
                    + " system that did not ask for them. Call row.commands() where you need them.");
        }
        beginLoop();
        return state.app.exchange().buffer(WorkerGroup.DRIVER_LANE);
    }

    @Override
    protected void recorded() {
        endLoop(access.outside);
    }
}
