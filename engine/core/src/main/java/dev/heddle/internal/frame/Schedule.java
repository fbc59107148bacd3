package dev.heddle.internal.frame;

import dev.heddle.AppExit;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.internal.command.HeldCommand;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.plan.AppPlan;
import dev.heddle.internal.profiler.AppProfiler;
import dev.heddle.internal.profiler.meter.FrameMeter;
import dev.heddle.internal.run.FailureMode;
import dev.heddle.internal.system.Plans;
import dev.heddle.internal.system.StageOrder;
import dev.heddle.internal.system.StagePlan;
import dev.heddle.internal.system.SystemState;
import dev.heddle.internal.world.WorldState;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the parts of a frame, for a caller who holds the lock. */
final class Schedule {
    /** A stage that has systems, or else drains the inbox or starts the fixed stages. */
    private record Entry(
            Stage stage, boolean fixed, @Nullable StagePlan plan) {}

    private final WorldState state;
    private final Clocks clocks;
    private final QueuedInbox inbox;
    private final InboxDelivery delivery;

    /** Made with the app, so that the first measured frame does not pay for linking it. */
    private final IntSupplier drain;

    private final BiConsumer<@Nullable String, List<HeldCommand>> applyingDelay;
    private final Entry[] startup;
    private final Entry[] prefix;
    private final Entry[] step;
    private final Entry[] suffix;
    private final Entry last;
    private final StageOrder order;
    private final Map<Stage, StagePlan> plans;
    private final Set<Stage> runningOnDemand = new HashSet<>();
    private final List<BiConsumer<Stage, World>> afterEachStage;
    private final Channel<AppExit> exits;
    final AppProfiler profiler;
    final List<SystemState> systemStates;
    InputInterceptor interceptor = InputInterceptor.NONE;

    /** Made on demand. Threads that race to make it make equal ones. */
    private volatile @Nullable AppPlan described;

    Schedule(WorldState state, Clocks clocks, QueuedInbox inbox, AppSettings settings) {
        this.state = state;
        this.clocks = clocks;
        this.inbox = inbox;
        delivery = new InboxDelivery(state);
        drain = () -> interceptor.drain(inbox, delivery);
        inbox.drainAfterSends(new TaskDelivery(state.tasks, state.observers));
        applyingDelay = this::applyDelay;
        afterEachStage = settings.afterEachStage;
        exits = state.channels.of(AppExit.class);
        order = new StageOrder(settings.insertions, settings.isOnDemand);
        Plans compiler = new Plans(state, order, settings.auditsReads);
        plans = compiler.compile(settings.registrations, settings.sets);
        systemStates = compiler.systemStates;
        startup = entries(StageOrder.Part.STARTUP);
        prefix = entries(StageOrder.Part.PREFIX);
        step = entries(StageOrder.Part.STEP);
        suffix = entries(StageOrder.Part.SUFFIX);
        last = new Entry(Stage.LAST, false, plans.get(Stage.LAST));
        profiler =
                new AppProfiler(state.app.workers().lanes(), settings.profilerClock, inbox::refusals, this::describe);
    }

    /** Any thread may ask. */
    AppPlan describe() {
        AppPlan plan = described;
        if (plan == null) {
            Stream<Stage> stages = Stream.concat(
                    order.inFrame().stream(), plans.keySet().stream().filter(order::isOnDemand));
            plan = new AppPlan(stages.map(plans::get)
                    .filter(Objects::nonNull)
                    .map(StagePlan::describe)
                    .toList());
            described = plan;
        }
        return plan;
    }

    private Entry[] entries(StageOrder.Part part) {
        return order.placesIn(part).stream()
                .map(place -> new Entry(place.stage(), place.fixed(), plans.get(place.stage())))
                .filter(entry ->
                        entry.plan != null || entry.stage.equals(Stage.FIRST) || entry.stage.equals(Stage.FIXED_FIRST))
                .toArray(Entry[]::new);
    }

    void runStartup() {
        for (Entry entry : startup) {
            run(entry);
        }
    }

    void runPrefix() {
        profiler.beginFrame(clocks.frame());
        state.channels.beginFrame(state.app.storage().now.value);
        for (Entry entry : prefix) {
            if (entry.stage.equals(Stage.FIRST)) {
                drainInbox();
                state.delays.takeDue(false, applyingDelay);
            }
            run(entry);
        }
    }

    /** Runs a step, and says whether its fixed stages ran. That is decided once, as the first of them comes up. */
    boolean runStep(long nanos) {
        state.channels.beginStep();
        boolean decided = false;
        boolean paused = false;
        for (Entry entry : step) {
            if (entry.fixed && !decided) {
                decided = true;
                clocks.readSettings();
                paused = clocks.isPaused();
                if (!paused) {
                    clocks.beginFixedStages(nanos);
                }
            }
            if (!(entry.fixed && paused)) {
                if (entry.stage.equals(Stage.FIXED_FIRST)) {
                    enter(entry.stage, true);
                    state.delays.takeDue(true, applyingDelay);
                }
                run(entry);
            }
        }
        if (!paused) {
            state.channels.endStep();
        }
        return !paused;
    }

    void runSuffix() {
        for (Entry entry : suffix) {
            run(entry);
        }
        state.channels.endFrame();
    }

    /** Delivers all that the inbox ever accepted, and runs the last stage once more. */
    void runShutdown() {
        inbox.close();
        state.tasks.resumeNoMore();
        clocks.stop();
        drainInbox();
        exits.add(new AppExit());
        run(last);
    }

    /** Runs a stage in the middle of another, or between driving calls, on the clock that applies there. */
    void runOnDemand(Stage stage) {
        if (!order.isOnDemand(stage)) {
            throw new IllegalArgumentException(
                    stage + " is not an on-demand stage. Add it with the builder's addStageOnDemand.");
        }
        StagePlan plan = plans.get(stage);
        if (plan == null) {
            return;
        }
        if (!runningOnDemand.add(stage)) {
            throw new IllegalStateException("The stage " + stage + " is already running. It cannot run inside itself.");
        }
        Stage enclosing = state.failures.stage();
        try {
            state.app.workers().adoptContextLoader();
            state.failures.nowIn(stage, clocks.frame());
            plan.run(profiler.meter());
            reportEndOf(stage);
        } finally {
            state.failures.nowIn(enclosing, clocks.frame());
            runningOnDemand.remove(stage);
        }
    }

    private void drainInbox() {
        enter(Stage.FIRST, false);
        FrameMeter meter = profiler.meter();
        if (meter == null) {
            interceptor.drain(inbox, delivery);
        } else {
            meter.drain(drain);
        }
    }

    /** A command that throws costs the rest of its own delay, unless failures are isolated. */
    private void applyDelay(@Nullable String name, List<HeldCommand> commands) {
        for (int index = 0; index < commands.size(); index++) {
            try {
                state.applier.apply(commands.get(index));
            } catch (Throwable thrown) {
                state.failures.report(name == null ? "delay" : "delay " + name, thrown);
                if (state.app.failureMode() != FailureMode.SKIP_ITEM) {
                    return;
                }
            }
        }
    }

    private void run(Entry entry) {
        enter(entry.stage, entry.fixed);
        if (entry.plan != null) {
            entry.plan.run(profiler.meter());
        }
        reportEndOf(entry.stage);
    }

    private void reportEndOf(Stage stage) {
        for (int index = 0; index < afterEachStage.size(); index++) {
            BiConsumer<Stage, World> listener = afterEachStage.get(index);
            try {
                state.applier.run(world -> listener.accept(stage, world));
            } catch (Throwable thrown) {
                state.failures.report("afterEachStage", thrown);
            }
        }
    }

    private void enter(@Nullable Stage stage, boolean fixed) {
        clocks.beginStage(fixed);
        state.failures.nowIn(stage, clocks.frame());
    }

    /** Ends a driving call. */
    void leave() {
        profiler.pause();
        enter(null, false);
    }
}
