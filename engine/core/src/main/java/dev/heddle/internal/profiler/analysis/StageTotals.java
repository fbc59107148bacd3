package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.profile.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The running sums of one stage. */
final class StageTotals {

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

    private final Histogram times = new Histogram();
    private final OfSystem[] systems;

    private final CostSample costs;

    StageTotals(int size) {
        costs = new CostSample(size);
        systems = new OfSystem[size];
        Arrays.setAll(systems, position -> new OfSystem());
    }

    void add(StageRun run) {
        times.add(run.span().nanos());
        costs.add(run);
        for (SystemRun system : run.parts()) {
            systems[system.position()].add(system);
        }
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
                costs.means(),
                costs.samples());
    }
}
