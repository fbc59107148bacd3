package dev.heddle.testkit;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Checks that an app keeps to the rules that make it deterministic. It is an immutable description: each setting
 * returns a copy, and throws {@link IllegalArgumentException} if it is out of range.
 *
 * <p>The checks build the app anew for each run, so its set-up function must make new resources each time. Every frame
 * has one step. They fail with an {@link AssertionError}, or with the original error if a system throws. Any thread may
 * use it, and a check drives on the thread that calls it.
 */
public final class AppCheck {
    private static final int DEFAULT_FRAMES = 20;
    private static final int DEFAULT_SHUFFLES = 8;

    private final Plugin setUp;
    private final int frames;
    private final List<Integer> threadCounts;
    private final int shuffles;
    private final ObjIntConsumer<App> input;

    private AppCheck(Plugin setUp, int frames, List<Integer> threadCounts, int shuffles, ObjIntConsumer<App> input) {
        this.setUp = setUp;
        this.frames = frames;
        this.threadCounts = threadCounts;
        this.shuffles = shuffles;
        this.input = input;
    }

    /** Checks of 20 frames, at 1, 2 and 4 threads and under 8 shuffled schedules. */
    public static AppCheck of(Plugin setUp) {
        requireNonNull(setUp, "The set-up function is null.");
        return new AppCheck(setUp, DEFAULT_FRAMES, List.of(1, 2, 4), DEFAULT_SHUFFLES, (app, frame) -> {});
    }

    /** How many frames to run after startup, unless the app closes itself sooner. */
    public AppCheck withFrames(int count) {
        return new AppCheck(setUp, TestApp.requireNotNegative("frames", count), threadCounts, shuffles, input);
    }

    /** The thread counts to compare with a run on one thread. Including 1 finds what differs from run to run. */
    public AppCheck withThreads(int... counts) {
        if (counts.length == 0 || Arrays.stream(counts).anyMatch(count -> count < 1)) {
            throw new IllegalArgumentException(
                    "The thread counts are " + Arrays.toString(counts) + "; give some from 1 up.");
        }
        return new AppCheck(setUp, frames, Arrays.stream(counts).boxed().toList(), shuffles, input);
    }

    /** How many shuffled schedules to compare too. Their seeds count from 1. */
    public AppCheck withShuffles(int count) {
        return new AppCheck(setUp, frames, threadCounts, TestApp.requireNotNegative("shuffles", count), input);
    }

    /**
     * Gives each run its input, such as inbox events. It is called before each frame with its number, counted from 1,
     * and after any action that was given earlier.
     */
    public AppCheck beforeEachFrame(ObjIntConsumer<App> action) {
        requireNonNull(action, "The action is null.");
        return new AppCheck(setUp, frames, threadCounts, shuffles, (app, frame) -> {
            input.accept(app, frame);
            action.accept(app, frame);
        });
    }

    /**
     * Compares the runs after every stage. On a difference it names the first frame, stage, entity and component that
     * differ, and the run, so that a shuffled one can be repeated with the builder's {@code shuffleSchedule}.
     *
     * @throws AssertionError if the check fails
     */
    public void assertDeterministic() {
        try (Lockstep lockstep = new Lockstep(setUp)) {
            for (int seed = 1; seed <= shuffles; seed++) {
                long shuffleSeed = seed;
                lockstep.add("with shuffleSchedule(" + seed + ")", builder -> builder.shuffleSchedule(shuffleSeed));
            }
            for (int threads : threadCounts) {
                lockstep.add("with threads(" + threads + ")", builder -> builder.threads(threads));
            }
            lockstep.compare(frames, input);
        }
    }

    /**
     * Runs the app once, and fails if a system or observer changes a mutable object or a column that it only declared
     * to read. It names the system, the type and the entity.
     *
     * @throws AssertionError if the check fails
     */
    public void assertNoUndeclaredWrites() {
        try (TestApp test = TestApp.start(setUp, builder -> builder.threads(1).auditReads())) {
            for (int frame = 1; frame <= frames && !test.app().isClosed(); frame++) {
                test.advanceAfter(input, frame);
            }
        }
    }
}
