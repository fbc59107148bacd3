package dev.heddle.internal.profiler.meter;

import dev.heddle.profile.Run;
import java.time.Duration;

/** A run whose counts are the sums of its parts'. */
interface Composite extends Run {
    @Override
    default boolean isSkipped() {
        return false;
    }

    @Override
    default long rows() {
        return parts().stream().mapToLong(Run::rows).sum();
    }

    @Override
    default long commands() {
        return parts().stream().mapToLong(Run::commands).sum();
    }

    @Override
    default Duration flushTime() {
        return parts().stream().map(Run::flushTime).reduce(Duration.ZERO, Duration::plus);
    }
}
