package dev.heddle.internal.frame;

import dev.heddle.Stage;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.system.Plans;
import dev.heddle.internal.system.StagePlan;
import dev.heddle.internal.world.WorldState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the parts of a frame, for a caller who holds the claim. */
final class Schedule {
    /** A stage that has something to do. */
    private record Entry(
            Stage stage, boolean fixed, @Nullable StagePlan plan) {}

    private final WorldState state;
    private final Clocks clocks;
    private final QueuedInbox inbox;
    private final InboxDelivery delivery;
    private final Entry[] startup;
    private final Entry[] prefix;
    private final Entry[] step;
    private final Entry[] suffix;
    private final Entry last;

    Schedule(WorldState state, Clocks clocks, QueuedInbox inbox, Blueprint blueprint) {
        this.state = state;
        this.clocks = clocks;
        this.inbox = inbox;
        delivery = new InboxDelivery(state);
        StageOrder order = new StageOrder(blueprint.insertions);
        Map<Stage, StagePlan> plans = Plans.compile(state, blueprint.registrations, order.stages());
        startup = entries(order, StageOrder.Part.STARTUP, plans);
        prefix = entries(order, StageOrder.Part.PREFIX, plans);
        step = entries(order, StageOrder.Part.STEP, plans);
        suffix = entries(order, StageOrder.Part.SUFFIX, plans);
        last = new Entry(Stage.LAST, false, plans.get(Stage.LAST));
    }

    private static Entry[] entries(StageOrder order, StageOrder.Part part, Map<Stage, StagePlan> plans) {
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
        for (Entry entry : prefix) {
            if (entry.stage.equals(Stage.FIRST)) {
                drainInbox();
            }
            run(entry);
        }
    }

    /** Runs a step. Whether its fixed stages run is decided once, as the first of them comes up. */
    void runStep(long nanos) {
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
                run(entry);
            }
        }
    }

    void runSuffix() {
        for (Entry entry : suffix) {
            run(entry);
        }
    }

    /** Delivers all that the inbox ever accepted, and runs the last stage once more. */
    void runFarewell() {
        inbox.close();
        drainInbox();
        run(last);
    }

    private void drainInbox() {
        enter(Stage.FIRST, false);
        inbox.drain(delivery);
    }

    private void run(Entry entry) {
        if (entry.plan != null) {
            enter(entry.stage, entry.fixed);
            entry.plan.run();
        }
    }

    private void enter(@Nullable Stage stage, boolean fixed) {
        clocks.beginStage(fixed);
        state.failures.nowIn(stage, clocks.frame());
    }

    /** Ends a driving call. */
    void leave() {
        enter(null, false);
    }
}
