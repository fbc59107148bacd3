package dev.heddle.internal.command;

import dev.heddle.internal.profiler.meter.BulkMeter;
import dev.heddle.internal.storage.BulkChanges;
import dev.heddle.internal.storage.ChangeWindow;
import dev.heddle.internal.storage.Storage;
import dev.heddle.scheduler.ParallelLoop;
import dev.heddle.scheduler.WorkerGroup;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides how many of the next commands to give to {@link BulkChanges}, and which to leave to be replayed one by one.
 * That changes only the speed.
 *
 * <p>A window is wasted from the first command that cannot be applied in bulk. So after a short one the next is short
 * too, and comes only after a pause that doubles. The waste then stays in proportion to the commands that are applied.
 */
public final class BulkReplay {
    /** Fewer commands are not worth the setup. */
    private static final int SHORTEST = 32;

    /** What a thread touches of a window should stay in its cache from one step to the next. */
    private static final int LONGEST_PER_THREAD = 4_096;

    private static final int LONGEST = 65_536;

    /** Threads gain nothing on fewer commands. */
    private static final int FEWEST_SHARED = 8_192;

    private static final int LONGEST_PAUSE = 1_024;
    private static final int GROWTH = 4;

    private final Storage storage;
    private final WorkerGroup workers;
    private final IntConsumer onSkipped;
    private final int threads;
    private final int longest;
    private final int worthSharing;
    private @Nullable BulkChanges changes;
    private @Nullable BulkMeter meter;
    private int length;
    private int nextPause;

    /** How many commands go one by one before the next window. */
    private int pause;

    /** Creates one. The consumer hears how many commands of a window had a dead entity. */
    public BulkReplay(Storage storage, WorkerGroup workers, IntConsumer onSkipped) {
        this.storage = storage;
        this.workers = workers;
        this.onSkipped = onSkipped;
        threads = workers.lanes() == 1 || workers.alwaysForks()
                ? workers.lanes()
                : Math.min(workers.lanes(), Runtime.getRuntime().availableProcessors());
        worthSharing = threads == 1 || workers.alwaysForks() ? SHORTEST : FEWEST_SHARED;
        longest = Math.min(LONGEST, LONGEST_PER_THREAD * threads);
    }

    /** Lets go of its tables and buffers. It must follow a trim or a restore. */
    public void forget() {
        if (changes != null) {
            changes.close();
            changes = null;
        }
    }

    void measuredBy(BulkMeter newMeter, Runnable replay) {
        BulkMeter outer = meter;
        meter = newMeter;
        try {
            replay.run();
        } finally {
            meter = outer;
        }
    }

    /** Returns what runs so many chunks of some work on all threads. */
    private IntConsumer loopOf(ParallelLoop.Chunks work) {
        ParallelLoop loop = new ParallelLoop(workers, (from, to, lane) -> {
                    long start = meter == null ? 0 : meter.now();
                    work.run(from, to, lane);
                    if (meter != null) {
                        meter.endPiece(lane, start);
                    }
                })
                .limitedTo(threads);
        return chunks -> {
            long start = meter == null ? 0 : meter.now();
            loop.run(chunks, WorkerGroup.DRIVER_LANE);
            if (meter != null) {
                meter.endLoop(start);
            }
        };
    }

    /** Forgets how the commands of the last stage went. */
    void startOver() {
        length = longest;
        nextPause = SHORTEST;
        pause = 0;
    }

    /** Applies some commands from the top of the stack, and says whether it did. If not, the next goes by itself. */
    boolean replaySome(SegmentStack stack, int mark) {
        if (pause > 0 || storage.watcher != null) {
            return false;
        }
        int waiting = 0;
        for (int index = stack.size() - 1; isWaiting(stack, index, mark) && waiting < worthSharing; index--) {
            waiting += stack.get(index).end - stack.get(index).next;
        }
        if (waiting < SHORTEST) {
            pause = waiting;
            return false;
        }
        if (changes == null) {
            changes = new BulkChanges(storage, workers.lanes(), this::loopOf);
        }
        if (waiting < worthSharing || threads == 1) {
            Segment top = stack.top();
            int applied = changes.applyRun(top.buffer, top.next, top.end);
            top.next += applied;
            if (applied > 0) {
                return true;
            }
        }
        ChangeWindow window = changes.window;
        window.clear();
        for (int index = stack.size() - 1; isWaiting(stack, index, mark) && window.size() < length; index--) {
            Segment segment = stack.get(index);
            window.add(segment.buffer, segment.next, Math.min(segment.end, segment.next + length - window.size()));
        }
        int offered = window.size();
        changes.apply();
        onSkipped.accept(changes.skipped());
        consume(stack, window.size());
        adapt(offered, window.size());
        return window.size() > 0;
    }

    /** A deep cascade leaves many used-up segments on the stack, which must not be passed over for each command. */
    private static boolean isWaiting(SegmentStack stack, int index, int mark) {
        return index >= mark && stack.get(index).next < stack.get(index).end;
    }

    private static void consume(SegmentStack stack, int commands) {
        for (int index = stack.size() - 1, left = commands; left > 0; index--) {
            Segment segment = stack.get(index);
            int taken = Math.min(left, segment.end - segment.next);
            segment.next += taken;
            left -= taken;
        }
    }

    private void adapt(int offered, int applied) {
        length = Math.min(longest, Math.max(SHORTEST, GROWTH * applied));
        if (applied >= SHORTEST) {
            pause = applied < offered ? 1 : 0;
            nextPause = SHORTEST;
        } else {
            pause = nextPause;
            nextPause = Math.min(LONGEST_PAUSE, 2 * nextPause);
        }
    }

    /** Counts a command that went by itself, and says whether the next should too. */
    boolean staysOffAfterOne() {
        return --pause > 0;
    }
}
