package dev.heddle.internal.analysis;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.trace.StageRun;
import dev.heddle.internal.trace.SystemRun;
import dev.heddle.internal.trace.Work;
import dev.heddle.profile.Figures;
import dev.heddle.scheduler.Forecast;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The running sums of one stage. Costs are summed apart for each set of systems that ran together, so that two which take turns
 * are never thought to wait for each other.
 */
final class StageTotals {
    private static final int MOST_MIXES = 8;

    private static final class OfSystem {
        final Histogram times = new Histogram();
        long skips;
        long rows;
        long commands;
        long flushNanos;

        void add(SystemRun run) {
            if (run.isSkipped()) {
                skips++;
            } else {
                times.add(run.span().nanos());
            }
            rows += run.rows();
            commands += run.commands();
            flushNanos += run.flushNanos();
        }
    }

    private static final class Costs {
        final Work[] byPosition;
        long runs;

        Costs(int systems) {
            byPosition = new Work[systems];
            Arrays.fill(byPosition, Work.NONE);
        }

        StageModel.Mix means() {
            return new StageModel.Mix(
                    runs, Arrays.stream(byPosition).map(this::mean).toList());
        }

        private Forecast.Cost mean(Work work) {
            double width = Math.max(1, (double) work.parallel() / Math.max(1, work.unsplittable()));
            return new Forecast.Cost((double) work.serial() / runs, (double) work.parallel() / runs, width);
        }
    }

    private final Histogram times = new Histogram();
    private final OfSystem[] systems;

    /** By the positions that ran. All sets beyond the first few share one key, a position past the end. */
    private final Map<BitSet, Costs> mixes = new LinkedHashMap<>();

    StageTotals(int size) {
        systems = new OfSystem[size];
        Arrays.setAll(systems, position -> new OfSystem());
    }

    void add(StageRun run) {
        times.add(run.span().nanos());
        Costs costs = costsOf(run);
        costs.runs++;
        for (SystemRun system : run.parts()) {
            systems[system.position()].add(system);
            costs.byPosition[system.position()] = costs.byPosition[system.position()].plus(system.work());
        }
    }

    private Costs costsOf(StageRun run) {
        BitSet ran = new BitSet(systems.length);
        run.parts().forEach(system -> ran.set(system.position(), !system.isSkipped()));
        if (mixes.size() >= MOST_MIXES && !mixes.containsKey(ran)) {
            ran.clear();
            ran.set(systems.length);
        }
        return mixes.computeIfAbsent(ran, unused -> new Costs(systems.length));
    }

    StageModel copy(StageGraph graph) {
        List<Figures> parts = new ArrayList<>();
        for (Node node : graph.systems()) {
            OfSystem system = systems[node.position()];
            parts.add(Summary.of(
                    node.name(),
                    system.times,
                    system.skips,
                    system.rows,
                    system.commands,
                    system.flushNanos,
                    List.of()));
        }
        return new StageModel(
                graph,
                Summary.ofParts(graph.stage().name(), times, List.copyOf(parts)),
                mixes.values().stream().map(Costs::means).toList());
    }
}
