package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The few sentences with which a report opens: what was measured, what the costs allow, and why the two differ if they
 * do.
 */
public final class Conclusion {
    /** The prediction is no better than this, so a smaller gap means nothing. */
    private static final double NOTABLE_GAP = 1.25;

    /** Below this the gap is the profiler's own cost. */
    private static final double NOTABLE_GAP_NANOS = 100_000;

    /** The least that the ecosystem has gained of what was predicted, on a machine whose two cores share hardware. */
    private static final double LEAST_PART_OF_GAIN = 1.0 / 3;

    private static final int FRAMES_TO_WARM_UP = 100;

    private Conclusion() {}

    /** The sentences, for a machine with so many cores. */
    public static List<String> of(Measurements measured, int machineCores) {
        Figures frames = measured.frames();
        if (frames.runs() == 0) {
            return List.of("No frame has been measured. Call app.profiler().start(), and drive the app.");
        }
        int threads = measured.threads();
        double busy =
                measured.utilisation().stream().mapToDouble(Double::doubleValue).sum();
        List<String> sentences = new ArrayList<>();
        sentences.add("Measured over " + Words.count((double) frames.runs(), "frame") + " on "
                + Words.count(threads, "thread") + ": a frame takes " + Words.time(frames.p50())
                + " (p99 " + Words.time(frames.p99()) + ", slowest " + Words.time(frames.max()) + "), and keeps "
                + String.format(Locale.ROOT, "%.2f", busy)
                + " threads busy.");
        int cores = measured.explainedCores();
        double most = measured.predictedSpeedUp(cores);
        sentences.add("Prediction: its costs allow a speed-up of " + Words.times(most) + " on " + cores
                + " cores. Expect from " + Words.times(1 + (most - 1) * LEAST_PART_OF_GAIN)
                + " up to that, since cores that share caches or hardware slow each other down.");
        double mean = measured.perFrame((double) frames.total().toNanos());
        // A stall raises the mean alone, and rare heavy frames the prediction too.
        double actual = Math.min((double) frames.p50().toNanos(), mean);
        double allowed = measured.perFrame(measured.predictedNanos(threads));
        if (threads == 1) {
            sentences.add("The app has one thread, so nothing overlaps. The builder's threads(n) gives it more.");
        } else if (threads > machineCores) {
            sentences.add("The app has more threads than the machine's " + Words.count(machineCores, "core")
                    + ". They take turns, which inflates the costs and cannot speed it up.");
        } else if (actual > NOTABLE_GAP * allowed && actual - allowed > NOTABLE_GAP_NANOS) {
            sentences.add(
                    "The mean frame of "
                            + Words.time(mean)
                            + " is well above the predicted "
                            + Words.time(allowed)
                            + ". Either helpers come late, because their pool or the machine is busy, or a few rows of a parallel loop cost far more than the rest.");
        }
        if (frames.runs() < FRAMES_TO_WARM_UP) {
            sentences.add(
                    "So few frames may mostly show the JIT compiler warming up. Run longer, and call reset() once it has.");
        }
        sentences.add(measured.conditions().directiveInWords());
        if (frames.bytesPerRow().isEmpty()) {
            sentences.add("Allocated bytes were not counted. The JVM needs the module jdk.management for that, with its"
                    + " counting switched on, and counts none for a virtual thread.");
        }
        return sentences;
    }
}
