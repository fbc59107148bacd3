package dev.heddle.internal.profiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import dev.heddle.profile.Run;
import dev.heddle.scheduler.WorkerGroup;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An immutable copy of an app's {@link Totals}.
 *
 * @param costs those of the systems, and then those of the observers
 * @param utilisation by lane
 * @param otherNanos the time of all frames outside stages and drains
 * @param drainInLoops the part of the drains' time that was in parallel loops
 * @param otherInLoops the same for the other time
 * @param kept the latest frames and the slowest, in the order that they ran
 * @param times the times of the latest frames, of which there are more
 */
public record Measurements(
        Figures frames,
        List<StageModel> stages,
        List<OwnCost> costs,
        Conditions conditions,
        Figures drains,
        InboxCounts inbox,
        List<Double> utilisation,
        long otherNanos,
        long drainInLoops,
        long otherInLoops,
        List<FrameTrace> kept,
        List<FrameTime> times) {
    /** The core counts for which reports predict. */
    public static final List<Integer> CORE_COUNTS = List.of(2, 4, 8, 16, 64);

    /** What went through the inbox in all frames. */
    public record InboxCounts(long delivered, int maxDepth, long refusals) {}

    /** How long one frame took. */
    public record FrameTime(long number, long nanos) {}

    /** What reports call one of the app's threads. */
    public static String nameOfLane(int lane) {
        return lane == WorkerGroup.DRIVER_LANE ? "driver" : "helper " + lane;
    }

    public List<Figures> observers() {
        return costs.stream().filter(OwnCost::isObserver).map(OwnCost::figures).toList();
    }

    public int threads() {
        return utilisation.size();
    }

    /** The core count that a report explains first. */
    public int explainedCores() {
        return Math.max(2, threads());
    }

    /** A total's share of one frame. */
    public double perFrame(double total) {
        return total / Math.max(1, frames.runs());
    }

    /** A total time as in "1.2 ms a frame". */
    public String aFrame(double nanos) {
        return Words.time(perFrame(nanos)) + " a frame";
    }

    /** The kept frame that is nearest to the median, in its own time and in each system's. */
    public Optional<FrameTrace> typicalFrame() {
        Map<String, Duration> medians = stages.stream()
                .flatMap(stage -> stage.figures().parts().stream())
                .collect(Collectors.toMap(Figures::name, Figures::p50));
        return kept.stream()
                .min(Comparator.comparingLong(frame -> distance(frame, frames.p50())
                        + frame.parts().stream()
                                .flatMap(stage -> stage.parts().stream())
                                .filter(system -> !system.isSkipped())
                                .mapToLong(system -> distance(system, requireNonNull(medians.get(system.name()))))
                                .sum()));
    }

    private static long distance(Run run, Duration median) {
        return run.time().minus(median).abs().toNanos();
    }

    public Optional<FrameTrace> slowestFrame() {
        return kept.stream().max(Comparator.comparingLong(FrameTrace::nanos));
    }

    /** A prediction of the time of all frames together. */
    public double predictedNanos(int cores) {
        return otherNanos
                + drains.total().toNanos()
                + stages.stream()
                        .mapToDouble(stage ->
                                stage.predictedNanos(cores) + stage.flush().predictedNanos(cores))
                        .sum();
    }

    public double predictedSpeedUp(int cores) {
        double nanos = predictedNanos(cores);
        return nanos > 0 ? predictedNanos(1) / nanos : 1;
    }
}
