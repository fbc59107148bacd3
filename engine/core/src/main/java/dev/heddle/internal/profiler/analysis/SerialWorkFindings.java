package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.text.Words;
import dev.heddle.scheduler.Forecast;
import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the work in a stage that stays on too few threads, by predicting the stage with it spread over all. Serial work
 * that is in a parallel loop already stays as it is, since its user has done all that could be advised.
 */
final class SerialWorkFindings {
    private static final int MOST_TRIES = 30;

    private final StageWhatIf trial;
    private final StageModel stage;

    SerialWorkFindings(StageWhatIf trial) {
        this.trial = trial;
        stage = trial.stage;
    }

    List<Finding> ofSingleSystems() {
        return candidates().stream().limit(MOST_TRIES).map(this::single).toList();
    }

    /** Equal systems hide each other: spreading any one of them gains nothing. */
    Finding ofAllSystems() {
        List<Node> systems = candidates();
        List<String> names = systems.stream().map(Node::name).toList();
        List<String> withoutLoops = systems.stream()
                .filter(system -> !hasParallelLoops(system))
                .map(Node::name)
                .toList();
        String advice = withoutLoops.size() == names.size()
                ? "Use parallelForEach in them"
                : withoutLoops.isEmpty()
                        ? "Give their loops more rows, and shorten the work around those"
                        : "Use parallelForEach in " + Words.quoteSome(withoutLoops)
                                + ". Give the others' loops more rows, and shorten the work around those";
        return new Finding(
                Words.quoteSome(names)
                        + " each keep to one thread or a few, and too few of them can run side by side in "
                        + trial.name() + ".",
                "With all spread over the cores",
                advice + ": mending one alone gains little.",
                savingIfSpread(systems),
                names);
    }

    Optional<Finding> ofCheapSystems() {
        double nanosPerRun = stage.predictedNanos(1) / stage.figures().runs();
        if (nanosPerRun / stage.graph().systems().size() >= ParallelLoop.WORTH_SHARING_NANOS) {
            return Optional.empty();
        }
        double saving = trial.saving(
                stage.sum(costs -> Forecast.nanosWithFreeSharing(stage.graph().compiled(), costs, trial.cores)));
        return Optional.of(new Finding(
                "A run of " + trial.name() + " is only "
                        + Words.time(nanosPerRun)
                        + " of work, so handing its systems to other threads costs a good part of what it gains.",
                "If that were free",
                "Merge small systems. If the whole app is this small, run several apps side by side instead.",
                saving,
                List.of()));
    }

    /** The systems that a parallel loop would help, the most first. */
    private List<Node> candidates() {
        return stage.graph().systems().stream()
                .filter(system -> excess(system)
                        >= ParallelLoop.WORTH_SHARING_NANOS
                                * Math.max(1, stage.figuresOf(system.position()).runs())
                                / 2.0)
                .sorted(Comparator.comparingDouble(system -> -excess(system)))
                .toList();
    }

    /** How much longer a system takes with all cores to itself than if it could keep them all busy. */
    private double excess(Node system) {
        return StageModel.sum(
                stage.means(),
                mix -> mix.costs().get(system.position()).on(trial.cores)
                        - spread(mix, system).on(trial.cores));
    }

    private Forecast.Cost spread(StageModel.Mix mix, Node system) {
        Forecast.Cost cost = mix.costs().get(system.position());
        double stays = mix.serialInLoops().get(system.position());
        return new Forecast.Cost(stays, cost.serial() - stays + cost.parallel(), trial.cores);
    }

    private double serialInLoops(Node system) {
        return StageModel.sum(stage.means(), mix -> mix.serialInLoops().get(system.position()));
    }

    private boolean hasParallelLoops(Node system) {
        return serialInLoops(system) + stage.total(system.position(), Forecast.Cost::parallel) > 0;
    }

    private Finding single(Node system) {
        String name = Words.quote(system.name());
        double serial = stage.total(system.position(), Forecast.Cost::serial) - serialInLoops(system);
        double parallel = stage.total(system.position(), Forecast.Cost::parallel);
        double saving = savingIfSpread(List.of(system));
        if (serial - serial / trial.cores < excess(system) / 2) {
            double width = parallel / stage.total(system.position(), cost -> cost.parallel() / cost.width());
            return new Finding(
                    name + " has parallel loops over so few rows that they can use only " + Words.count(width, "thread")
                            + ".",
                    "With work for every core",
                    "Spread that work over more entities.",
                    saving,
                    List.of(system.name()));
        }
        String advice = hasParallelLoops(system)
                ? "That is outside its parallel loops. Shorten what it does before and after them, which includes a collector's combiner and finisher."
                : stage.figuresOf(system.position()).rows() > 0
                        ? "Use parallelForEach or parallelCollect, or split it into systems that do not conflict."
                        : "Split it into systems that do not conflict, or make its work a parallel loop over entities.";
        return new Finding(
                name + " works on one thread for " + trial.measurements.aFrame(serial) + ".",
                "With that spread over the cores",
                advice,
                saving,
                List.of(system.name()));
    }

    private double savingIfSpread(List<Node> systems) {
        double predicted = trial.saving(StageModel.sum(stage.samples(), mix -> {
            List<Forecast.Cost> changed = new ArrayList<>(mix.costs());
            systems.forEach(system -> changed.set(system.position(), spread(mix, system)));
            return Forecast.nanos(stage.graph().compiled(), changed, trial.cores);
        }));
        // The sample may hold more than its share of a system's costly runs.
        return Math.min(
                predicted,
                trial.shareOf(systems.stream().mapToDouble(this::excess).sum()));
    }
}
