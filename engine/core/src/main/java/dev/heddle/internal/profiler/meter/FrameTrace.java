package dev.heddle.internal.profiler.meter;

import dev.heddle.profile.FrameRun;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One measured frame.
 *
 * @param span from its beginning to its end, with whatever a host did in between
 * @param nanos the part of that in driving calls
 * @param drainNanos the drain's time, less the stages that ran inside it
 * @param otherNanos the time outside the stages and the drain
 * @param drainInLoops the part of the drain's time that was in parallel loops
 * @param otherInLoops the same for the other time
 * @param observers by name, those that were called
 * @param countsBytes false if the JVM did not count what one of its threads allocated
 * @param busy how long each lane was working
 * @param weight the sum of its stages' {@link StageRun#weight}
 * @param isWhole false if it had too many stages to keep, and so lacks the later ones
 */
public record FrameTrace(
        long number,
        Span span,
        long nanos,
        Span drain,
        long drainNanos,
        long otherNanos,
        long drainInLoops,
        long otherInLoops,
        Map<String, Usage> observers,
        boolean countsBytes,
        int inboxDepth,
        long inboxRefusals,
        List<Long> busy,
        List<StageRun> parts,
        int weight,
        boolean isWhole)
        implements FrameRun, Composite {
    @Override
    public String name() {
        return "frame";
    }

    @Override
    public Duration time() {
        return Duration.ofNanos(nanos);
    }

    @Override
    public String toString() {
        return "frame " + number + " in " + time();
    }
}
