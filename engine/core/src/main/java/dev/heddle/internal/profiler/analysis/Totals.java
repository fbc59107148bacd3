package dev.heddle.internal.profiler.analysis;

import static java.util.Objects.requireNonNullElseGet;

import dev.heddle.Stage;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.profile.Figures;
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

        OfStage(int size) {
            systems = Stream.generate(Tally::new).limit(size).toList();
            costs = new CostSample(size);
        }
    }

    private final Tally frames = new Tally();
    private final Tally drains = new Tally();
    private final Map<Stage, OfStage> stages = new HashMap<>();
    private final History history = new History();
    private final long[] busy;
    private long otherNanos;
    private long delivered;
    private int maxInboxDepth;
    private long inboxRefusals;

    public Totals(int lanes) {
        busy = new long[lanes];
    }

    public void add(FrameTrace frame) {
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
        stage.parts().forEach(system -> totals.systems.get(system.position()).add(system));
    }

    public Measurements copy(List<StageGraph> graphs) {
        List<StageModel> models = graphs.stream().map(this::modelOf).toList();
        return new Measurements(
                frames.copy("frame", models.stream().map(StageModel::figures).toList()),
                models,
                drains.copy("drain", List.of()),
                new Measurements.InboxCounts(delivered, maxInboxDepth, inboxRefusals),
                Arrays.stream(busy)
                        .mapToObj(nanos -> (double) nanos / Math.max(1, frames.times.total))
                        .toList(),
                otherNanos,
                history.frames(),
                history.times());
    }

    private StageModel modelOf(StageGraph graph) {
        OfStage totals = requireNonNullElseGet(
                stages.get(graph.stage()), () -> new OfStage(graph.systems().size()));
        List<Figures> systems = graph.systems().stream()
                .map(system -> totals.systems.get(system.position()).copy(system.name(), List.of()))
                .toList();
        Figures figures = totals.whole.copy(graph.stage().name(), systems);
        return new StageModel(graph, figures, totals.costs.means(), totals.costs.samples());
    }
}
