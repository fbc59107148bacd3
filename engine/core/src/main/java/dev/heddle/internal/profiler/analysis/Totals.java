package dev.heddle.internal.profiler.analysis;

import static java.util.Objects.requireNonNullElseGet;

import dev.heddle.Stage;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.profile.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The running sums of an app's measured frames. Its owner keeps threads apart. */
public final class Totals {
    private static final class OfStage {
        final Tally whole = new Tally();
        final List<Tally> systems;
        final CostSample costs;
        CommandKinds kinds = CommandKinds.NONE;

        OfStage(int size) {
            systems = Stream.generate(Tally::new).limit(size).toList();
            costs = new CostSample(size);
        }
    }

    private final Tally frames = new Tally();
    private final Tally drains = new Tally();
    private final Map<Stage, OfStage> stages = new HashMap<>();
    private final Map<String, Tally> observers = new HashMap<>();
    private final History history = new History();
    private final long[] busy;
    private long otherNanos;
    private long drainInLoops;
    private long otherInLoops;
    private long firstFrame;
    private boolean countsBytes = true;
    private long delivered;
    private int maxInboxDepth;
    private long inboxRefusals;

    public Totals(int lanes) {
        busy = new long[lanes];
    }

    public void add(FrameTrace frame) {
        firstFrame = frames.times.count == 0 ? frame.number() : firstFrame;
        countsBytes &= frame.countsBytes();
        drainInLoops += frame.drainInLoops();
        otherInLoops += frame.otherInLoops();
        frame.observers()
                .forEach((name, calls) ->
                        observers.computeIfAbsent(name, unused -> new Tally()).add(calls));
        frames.times.add(frame.nanos());
        drains.times.add(frame.drainNanos());
        frame.parts().forEach(this::add);
        history.add(frame);
        Arrays.setAll(busy, lane -> busy[lane] + frame.busy().get(lane));
        otherNanos += frame.otherNanos();
        delivered += frame.inboxDepth();
        maxInboxDepth = Math.max(maxInboxDepth, frame.inboxDepth());
        inboxRefusals += frame.inboxRefusals();
    }

    /** Adds a stage that its frame could not keep. */
    public void add(StageRun stage) {
        OfStage totals = stages.computeIfAbsent(stage.stage(), unused -> new OfStage(stage.size()));
        totals.whole.times.add(stage.span().nanos());
        totals.costs.add(stage);
        totals.kinds = totals.kinds.plus(stage.kinds());
        for (SystemRun run : stage.parts()) {
            Tally system = totals.systems.get(run.position());
            if (!run.isSkipped()) {
                system.times.add(run.span().nanos());
            }
            system.count(run);
            totals.whole.count(run);
            frames.count(run);
        }
    }

    public Measurements copy(List<StageGraph> graphs, Subject.Facts facts) {
        List<OwnCost> costs = new ArrayList<>();
        List<StageModel> models = new ArrayList<>();
        graphs.forEach(graph -> models.add(modelOf(graph, facts, costs)));
        for (String name : facts.observers()) {
            costs.add(costOf(
                    name, true, requireNonNullElseGet(observers.get(name), Tally::new), facts, CommandKinds.NONE));
        }
        return new Measurements(
                frames.copy(
                        "frame",
                        countsBytes,
                        models.stream().map(StageModel::figures).toList()),
                List.copyOf(models),
                List.copyOf(costs),
                new Conditions(facts.directive(), Runtime.version().feature(), firstFrame, frames.times.count),
                drains.copy("drain", countsBytes, List.of()),
                new Measurements.InboxCounts(delivered, maxInboxDepth, inboxRefusals),
                Arrays.stream(busy)
                        .mapToObj(nanos -> (double) nanos / Math.max(1, frames.times.total))
                        .toList(),
                otherNanos,
                drainInLoops,
                otherInLoops,
                history.frames(),
                history.times());
    }

    /** It also adds the stage's systems to the costs. */
    private StageModel modelOf(StageGraph graph, Subject.Facts facts, List<OwnCost> costs) {
        OfStage totals = requireNonNullElseGet(
                stages.get(graph.stage()), () -> new OfStage(graph.systems().size()));
        List<OwnCost> systems = graph.systems().stream()
                .map(system -> costOf(system.name(), false, totals.systems.get(system.position()), facts, totals.kinds))
                .toList();
        costs.addAll(systems);
        Figures figures = totals.whole.copy(
                graph.stage().name(),
                countsBytes,
                systems.stream().map(OwnCost::figures).toList());
        return new StageModel(
                graph, figures, totals.whole.flush, totals.kinds, totals.costs.means(), totals.costs.samples());
    }

    private OwnCost costOf(String name, boolean isObserver, Tally tally, Subject.Facts facts, CommandKinds kinds) {
        return new OwnCost(
                tally.copy(name, countsBytes, List.of()),
                isObserver,
                tally.usage,
                facts.traits().getOrDefault(name, Subject.Traits.NONE),
                kinds);
    }
}
