package dev.heddle.internal.profiler.meter;

import dev.heddle.Stage;
import java.time.Duration;
import java.util.List;

/**
 * One run of a stage, its flush included. Its size counts all its systems, but run-once systems that are done have no
 * part.
 */
public record StageRun(Stage stage, int size, Span span, CommandKinds kinds, List<SystemRun> parts)
        implements Composite {
    @Override
    public String name() {
        return stage.name();
    }

    @Override
    public Duration time() {
        return Duration.ofNanos(span.nanos());
    }

    /** Roughly how many objects it keeps alive. */
    public int weight() {
        int weight = 1;
        for (SystemRun system : parts) {
            weight += 1 + system.pieces().size();
        }
        return weight;
    }

    @Override
    public String toString() {
        return name() + " in " + time();
    }
}
