package dev.heddle.internal.profiler.analysis;

import static java.util.Objects.requireNonNullElseGet;

import dev.heddle.Stage;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.StageRun;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The running sums of an app's measured frames. Its owner keeps threads apart. */
public final class Totals {
    private final Histogram frames = new Histogram();
    private final Histogram drains = new Histogram();
    private final Map<Stage, StageTotals> stages = new HashMap<>();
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
        frames.add(frame.nanos());
        drains.add(frame.drainNanos());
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
        stages.computeIfAbsent(stage.stage(), unused -> new StageTotals(stage.size()))
                .add(stage);
    }

    public Measurements copy(List<StageGraph> graphs) {
        List<StageModel> models = graphs.stream()
                .map(graph -> requireNonNullElseGet(
                                stages.get(graph.stage()),
                                () -> new StageTotals(graph.systems().size()))
                        .copy(graph))
                .toList();
        return new Measurements(
                Summary.ofParts(
                        "frame",
                        frames,
                        models.stream().map(StageModel::figures).toList()),
                models,
                Summary.ofParts("drain", drains, List.of()),
                new Measurements.InboxCounts(delivered, maxInboxDepth, inboxRefusals),
                Arrays.stream(busy)
                        .mapToObj(nanos -> (double) nanos / Math.max(1, frames.total()))
                        .toList(),
                otherNanos,
                history.frames(),
                history.times());
    }
}
