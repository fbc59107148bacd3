package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.analysis.Measurements.FrameTime;
import dev.heddle.internal.profiler.meter.FrameTrace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames that are kept whole, the latest and the slowest, and the times of some more. */
final class History {
    private static final int MOST_FRAMES = 120;
    private static final int MOST_WEIGHT = 100_000;
    private static final int MOST_TIMES = 2_000;

    private final Deque<FrameTrace> latest = new ArrayDeque<>();
    private final Deque<FrameTime> times = new ArrayDeque<>();
    private @Nullable FrameTrace slowest;
    private int weight;

    void add(FrameTrace frame) {
        latest.add(frame);
        weight += frame.weight();
        while (latest.size() > MOST_FRAMES || weight > MOST_WEIGHT) {
            weight -= latest.remove().weight();
        }
        times.add(new FrameTime(frame.number(), frame.nanos()));
        if (times.size() > MOST_TIMES) {
            times.remove();
        }
        if (slowest == null || frame.nanos() > slowest.nanos()) {
            slowest = frame;
        }
    }

    /** In the order that they ran. */
    List<FrameTrace> frames() {
        List<FrameTrace> frames = new ArrayList<>(latest);
        if (slowest != null && slowest.span().start() - latest.getFirst().span().start() < 0) {
            frames.add(0, slowest);
        }
        return List.copyOf(frames);
    }

    List<FrameTime> times() {
        return List.copyOf(times);
    }
}
