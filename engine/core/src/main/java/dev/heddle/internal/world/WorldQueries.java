package dev.heddle.internal.world;

import dev.heddle.Commands;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.Recorder;
import dev.heddle.internal.query.QueryOwner;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.ComponentTypes;
import dev.heddle.scheduler.Crew;

/**
 * Owns the world's queries, which run in whichever scope has direct access.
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
        Scope scope = access.toDeclare();
        if (scope.isInParallelLoop()) {
            throw new IllegalStateException(
                    scope.subject() + " declares a query in a parallel loop. Declare it before the loop.");
        }
    }

    @Override
    public ComponentType register(Class<?> key) {
        ComponentTypes types = state.workspace.storage().types;
        if (access.isBuilding()) {
            return types.register(key);
        }
        Scope scope = access.enter();
        try {
            return types.register(key);
        } finally {
            access.exit(scope);
        }
    }

    @Override
    public Scope scope() {
        return access.toRead();
    }

    @Override
    public void mayWrite() {
        access.noteChange();
    }

    @Override
    public Scope beginLoop() {
        Scope scope = access.enter();
        if (isOutside(scope) && openLoops++ == 0) {
            mark = state.applier.mark();
            scope.begin(Crew.DRIVER_LANE, state.workspace.storage().now.value);
            scope.keyRandomBy(state.failures.frame());
            state.workspace.crew().adoptContextLoader();
        }
        return scope;
    }

    @Override
    public void endLoop(Scope scope) {
        try {
            if (isOutside(scope) && --openLoops == 0) {
                applyRecorded(mark, scope.end() == null);
            }
        } finally {
            access.exit(scope);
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

    private boolean isOutside(Scope scope) {
        return scope == access.outside && !scope.isInParallelLoop();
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
        Scope scope = access.toRead();
        return scope == access.outside ? this : scope.commands();
    }

    @Override
    protected CommandBuffer open() {
        if (!isOutside(access.toRead())) {
            throw new IllegalStateException("The commands of a row of a World query are used in a parallel loop or a"
                    + " system that did not ask for them. Call row.commands() where you need them.");
        }
        beginLoop();
        return state.workspace.exchange().buffer(Crew.DRIVER_LANE);
    }

    @Override
    protected void recorded() {
        endLoop(access.outside);
    }
}
