package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.profiler.meter.FlushTime;
import dev.heddle.profile.Figures;
import dev.heddle.scheduler.Forecast;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One stage's graph, figures and costs. Its predictions are for all its runs together, and leave out the flush.
 *
 * @param means which add up to each system's cost
 * @param samples real runs, which add up to the stage's
 */
public record StageModel(
        StageGraph graph, Figures figures, FlushTime flush, CommandKinds kinds, List<Mix> means, List<Mix> samples) {
    /**
     * The costs of a run by position, and how many runs it stands for.
     *
     * @param serialInLoops the part of each serial cost that is in parallel loops already
     */
    public record Mix(double runs, List<Forecast.Cost> costs, List<Double> serialInLoops) {}

    /** The systems that left commands, by the time of their flush. */
    List<String> recorders() {
        return figures.parts().stream()
                .filter(system -> system.commands() > 0)
                .sorted(Comparator.comparing(Figures::flushTime).reversed())
                .map(Figures::name)
                .toList();
    }

    /** The systems on the chain that took longest in all, or none if the stage has not run. */
    public List<Node> criticalPath() {
        return figures.runs() == 0
                ? List.of()
                : graph.compiled().longestPath(this::measuredNanos).stream()
                        .filter(position -> figuresOf(position).runs() > 0)
                        .map(graph.systems()::get)
                        .toList();
    }

    public Figures figuresOf(int position) {
        return figures.parts().get(position);
    }

    /** The time of all runs of a system. */
    public double measuredNanos(int position) {
        return (double) figuresOf(position).total().toNanos();
    }

    /** Some measure of a system's cost, over all runs. */
    public double total(int position, ToDoubleFunction<Forecast.Cost> measure) {
        return sum(means, mix -> measure.applyAsDouble(mix.costs.get(position)));
    }

    public double predictedNanos(int cores) {
        return sum(costs -> Forecast.nanos(graph.compiled(), costs, cores));
    }

    double sum(ToDoubleFunction<List<Forecast.Cost>> ofOneRun) {
        return sum(samples, mix -> ofOneRun.applyAsDouble(mix.costs));
    }

    static double sum(List<Mix> mixes, ToDoubleFunction<Mix> ofOneRun) {
        return mixes.stream()
                .mapToDouble(mix -> mix.runs * ofOneRun.applyAsDouble(mix))
                .sum();
    }
}
