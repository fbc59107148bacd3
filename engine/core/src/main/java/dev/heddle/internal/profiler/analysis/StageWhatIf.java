package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.text.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** One stage on some number of cores, against which changes are tried. */
final class StageWhatIf {
    final StageModel stage;
    final int cores;
    final Measurements measurements;
    private final double stageNanos;
    private final double frameNanos;

    StageWhatIf(Measurements measurements, StageModel stage, int cores, double frameNanos) {
        this.measurements = measurements;
        this.stage = stage;
        this.cores = cores;
        this.frameNanos = frameNanos;
        stageNanos = stage.predictedNanos(cores);
    }

    /** The part of the frame that goes if the stage's systems take this time instead. */
    double saving(double changedNanos) {
        return shareOf(stageNanos - changedNanos);
    }

    /** The part of the predicted frames that some time is. */
    double shareOf(double nanos) {
        return nanos / frameNanos;
    }

    String name() {
        return Words.plain(stage.figures().name());
    }

    /** The names of some systems, the costliest first. */
    List<String> names(Collection<Node> systems) {
        return systems.stream()
                .distinct()
                .sorted(Comparator.comparingDouble(system -> -stage.measuredNanos(system.position())))
                .map(Node::name)
                .toList();
    }
}
