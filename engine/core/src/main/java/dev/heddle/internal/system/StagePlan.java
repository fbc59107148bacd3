package dev.heddle.internal.system;

import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.internal.plan.Dependency;
import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.FrameMeter;
import dev.heddle.internal.profiler.meter.StageMeter;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.world.WorldState;
import dev.heddle.scheduler.GraphRunner;
import dev.heddle.scheduler.JobGraph;
import dev.heddle.scheduler.WorkerGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One stage, compiled: it runs its systems and then applies their commands.
 *
 * <p>A system's thread notes its failure, and the driver deals with all of them in the total order once the scheduler
 * has returned, which makes those notes visible.
 */
public final class StagePlan {
    /** Tells the scheduler to start no more systems. */
    private static final class Abort extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Abort() {
            super(null, null, false, false);
        }
    }

    @SuppressWarnings("StaticAssignmentOfThrowable") // It holds no state, and the failure may be that the heap is full.
    private static final Abort ABORT = new Abort();

    private final WorldState state;
    private final Subject profiled;
    private final SystemNode[] systems;
    private final @Nullable Throwable[] failures;
    private final JobGraph graph;
    private final GraphRunner runner;
    private final Tick now;
    private boolean anyFailed;
    private @Nullable StageMeter meter;

    /** The first system's tick, from which the others' follow. Only an exclusive system moves it in mid-stage. */
    private long firstTick;

    StagePlan(WorldState state, Subject profiled, List<SystemNode> registered, JobGraph graph) {
        this.profiled = profiled;
        this.state = state;
        this.graph = graph;
        now = state.app.storage().now;
        systems = new SystemNode[graph.size()];
        for (int position = 0; position < systems.length; position++) {
            systems[position] = registered.get(graph.jobAt(position));
            systems[position].setup.context.output.origin.placeAt(position);
        }
        failures = new Throwable[systems.length];
        runner = new GraphRunner(state.app.workers(), graph, this::runSystem);
    }

    public Stage stage() {
        return systems[0].stage;
    }

    /** Works out why the stage is as it is. It reads only what was fixed in {@code build()}, so any thread may ask. */
    public StageGraph describe() {
        List<Node> nodes = new ArrayList<>();
        List<Dependency> dependencies = new ArrayList<>();
        BitSet[] orderedAfter = new BitSet[systems.length];
        for (int later = 0; later < systems.length; later++) {
            Setup setup = systems[later].setup;
            nodes.add(new Node(setup.name(), later, setup.context.isDirect(), setup.needsDriver()));
            orderedAfter[later] = new BitSet();
            for (int earlier = 0; earlier < later; earlier++) {
                if (graph.isConstrained(earlier, later)) {
                    orderedAfter[later].set(earlier);
                    orderedAfter[later].or(orderedAfter[earlier]);
                }
            }
            for (int earlier = 0; earlier < later; earlier++) {
                Access access = systems[earlier].setup.access;
                boolean constrained = graph.isConstrained(earlier, later);
                if (constrained || access.conflictsWith(setup.access)) {
                    dependencies.add(new Dependency(
                            nodes.get(earlier),
                            nodes.get(later),
                            constrained,
                            access.conflictsWithLater(setup.access),
                            graph.hasEdge(earlier, later),
                            !orderedAfter[later].get(earlier)));
                }
            }
        }
        return new StageGraph(stage(), List.copyOf(nodes), List.copyOf(dependencies), graph);
    }

    /**
     * Runs the stage, and measures it if there is a meter.
     *
     * @throws SystemFailure if something in it stops the app
     */
    public void run(@Nullable FrameMeter frame) {
        StageMeter measuring = null;
        if (frame != null) {
            frame.introduce(profiled);
            measuring = frame.beginStage(stage(), systems.length);
        }
        meter = measuring;
        if (anyFailed) {
            // An error cut their reporting short, and the app has been restored since.
            anyFailed = false;
            Arrays.fill(failures, null);
        }
        int mark = state.applier.mark();
        firstTick = now.advance();
        state.app.workers().expectWork(true);
        try {
            BiConsumer<String, World> listener = state.afterEachSystem;
            if (listener == null) {
                runner.run();
            } else {
                runOneAtATime(listener);
            }
        } catch (Abort expected) {
            // Its cause is among the failures.
        } catch (RuntimeException | Error outsideUserCode) {
            anyFailed = true;
            state.failures.stop(outsideUserCode);
        }
        now.value = tickOf(systems.length);
        if (anyFailed) {
            reportFailures(mark);
        }
        if (measuring == null) {
            state.applier.applyAbove(mark);
        } else {
            meter = null;
            // Above another mark the buffers also hold the commands of whatever has run this stage on demand.
            if (mark == 0 && state.applier.mark() > 0) {
                measuring.countKinds(() -> CommandCounter.count(state.app));
            }
            state.applier.applyInTurns(mark, measuring);
            measuring.end();
        }
        state.app.workers().expectWork(false);
    }

    private void runOneAtATime(BiConsumer<String, World> listener) {
        for (int position = 0; position < systems.length; position++) {
            Setup setup = systems[position].setup;
            long lastRun = setup.conditions.bodyLastRun.began();
            runSystem(position, WorkerGroup.DRIVER_LANE);
            if (setup.conditions.bodyLastRun.began() != lastRun) {
                try {
                    state.applier.showWorld(world -> listener.accept(setup.name(), world));
                } catch (Throwable thrown) {
                    state.failures.report("afterEachSystem", thrown);
                }
            }
        }
    }

    private void runSystem(int position, int lane) {
        SystemNode system = systems[position];
        boolean exclusive = system.setup.context.isDirect();
        if (exclusive) {
            now.value = tickOf(position);
        }
        Throwable failure = meter == null
                ? system.run(state.access, lane, tickOf(position))
                : system.runMeasured(state.access, lane, tickOf(position), meter, position);
        if (exclusive) {
            // The observers that it set off have used up ticks.
            firstTick = now.advance() - position * Tick.STEP;
        }
        if (system.setup.context.faults().hasSkippedAny()) {
            anyFailed = true;
        }
        if (failure != null) {
            failures[position] = failure;
            anyFailed = true;
            if (state.failures.wouldStop(failure)) {
                throw ABORT;
            }
        }
    }

    private long tickOf(int position) {
        return firstTick + position * Tick.STEP;
    }

    private void reportFailures(int mark) {
        for (int position = 0; position < systems.length; position++) {
            Throwable failure = failures[position];
            RunContext context = systems[position].setup.context;
            failures[position] = null;
            state.failures.noteRun(context, failure, null);
            if (failure != null) {
                state.applier.dropAllOf(context.output.origin, mark);
            }
        }
        anyFailed = false;
        if (state.failures.hasStopped()) {
            state.applier.dropAbove(mark);
            state.failures.rethrowFatal();
        }
    }
}
