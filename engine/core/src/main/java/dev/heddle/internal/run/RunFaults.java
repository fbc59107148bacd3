package dev.heddle.internal.run;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What has gone wrong in the loops of one run of a system.
 *
 * <p>An <em>item</em> is a row or a message. Only those of the outermost loop are skipped: if a system looks at every
 * neighbour of each entity, and a neighbour throws, then it is that entity's work that is left half done.
 *
 * <p>It belongs to the thread that runs the system. The threads of a parallel loop only note their rows and batches,
 * and the end of the loop makes what they noted visible.
 */
public final class RunFaults {
    /** Each holds a stack trace, and every row of a large world may throw. */
    private static final int MOST_KEPT = 1_000;

    /** Where an item of a parallel loop comes in its order. The last part tells one row's messages apart. */
    private record Place(int table, int row, int message) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            return Arrays.compare(new int[] {table, row, message}, new int[] {other.table, other.row, other.message});
        }
    }

    private final Warning unreported = new Warning();
    private final RunContext context;
    private final FailureMode mode;

    /** The earliest faults of the running parallel loop, by the place of their row. */
    private final TreeMap<Place, Fault> inParallelLoop = new TreeMap<>();

    private final List<Fault> skipped = new ArrayList<>();
    private long notKept;

    /**
     * Whether anything has thrown in this run. The usual run then need not look at the collections, which are out of
     * the cache.
     */
    private boolean anyThrew;

    /** How many loops are open that skip their items, or would if they were the outermost. */
    private int openLoops;

    /** What the latest item threw that was not skipped. It may be on its way out of the run. */
    private @Nullable Fault latest;

    /** What a parallel loop threw. The run has failed even if its body catches that. */
    private @Nullable Throwable ofParallelLoop;

    RunFaults(RunContext context, FailureMode mode) {
        this.context = context;
        this.mode = mode;
    }

    public void beginLoop() {
        openLoops++;
    }

    public void endLoop() {
        openLoops--;
    }

    /** Whether the innermost open loop skips the items that throw. */
    private boolean skips() {
        return mode == FailureMode.SKIP_ITEM && openLoops == 1;
    }

    /** Whether a failure of the innermost open loop is that of an outer loop's item, which will be skipped. */
    boolean isInsideItem() {
        return mode == FailureMode.SKIP_ITEM && openLoops > 1;
    }

    /**
     * Notes what an item of a sequential loop threw, and says whether the loop skips it and goes on.
     *
     * @param firstCommand the size of the thread's command buffer before that item
     */
    public boolean itemFailed(Throwable thrown, @Nullable Entity entity, @Nullable Object message, int firstCommand) {
        if (context.isInParallelLoop()) {
            // The row of the parallel loop around this one answers for it.
            return false;
        }
        anyThrew = true;
        Fault inner = faultOf(thrown);
        Fault fault = inner == null
                ? new Fault(thrown, entity, message)
                : new Fault(
                        thrown, entity != null ? entity : inner.entity(), message != null ? message : inner.message());
        // With direct access, a SystemFailure is that of an observer which has stopped the app already.
        boolean goesOn =
                skips() && !(thrown instanceof Error) && !(context.isDirect() && thrown instanceof SystemFailure);
        latest = goesOn ? null : fault;
        if (goesOn) {
            context.bufferOfThisThread().cancelFrom(firstCommand);
            skip(fault);
        }
        return goesOn;
    }

    private void skip(Fault fault) {
        if (skipped.size() < MOST_KEPT) {
            skipped.add(fault);
        } else {
            notKept++;
        }
    }

    /** Like {@link #itemFailed}, for a row of the parallel loop. */
    public boolean parallelRowFailed(Throwable thrown, Table table, int row, int firstCommand) {
        return parallelMessageFailed(thrown, table, row, null, 0, firstCommand);
    }

    /** The same for a message to that row, which has a place among the loop's messages. */
    public boolean parallelMessageFailed(
            Throwable thrown, Table table, int row, @Nullable Object message, int place, int firstCommand) {
        if (skips()) {
            context.bufferOfThisThread().cancelFrom(firstCommand);
        }
        return noteInParallel(
                new Place(table.index(), row, place), new Fault(thrown, Entity.fromBits(table.idAt(row)), message));
    }

    /** The same for a message whose row could not be found. */
    public boolean addresseeFailed(Throwable thrown, Object message, int place) {
        return noteInParallel(new Place(0, 0, place), new Fault(thrown, null, message));
    }

    /** Notes what a batch of the parallel loop threw, and says whether the loop goes on. */
    public boolean parallelBatchFailed(Throwable thrown, Table table, int firstRow) {
        return noteInParallel(new Place(table.index(), firstRow, 0), new Fault(thrown, null, null));
    }

    /** The same for an index of a loop over numbers. */
    boolean parallelIndexFailed(Throwable thrown, int index) {
        return noteInParallel(new Place(0, index, 0), new Fault(thrown, null, null));
    }

    private synchronized boolean noteInParallel(Place place, Fault fault) {
        anyThrew = true;
        inParallelLoop.put(place, fault);
        if (inParallelLoop.size() > MOST_KEPT) {
            inParallelLoop.pollLastEntry();
            notKept += skips() ? 1 : 0;
        }
        return mode != FailureMode.STOP_APP && !(fault.thrown() instanceof Error);
    }

    /**
     * Ends a parallel loop, and returns what it must throw, if anything.
     *
     * @param thrown what cut it short, if anything did
     */
    @Nullable
    Throwable endParallelLoop(@Nullable Throwable thrown) {
        if (thrown == null && !anyThrew) {
            return null;
        }
        anyThrew = true;
        Throwable failure = inParallelLoop.isEmpty() ? thrown : earliestOrNull(thrown);
        if (failure instanceof Error || !isInsideItem()) {
            ofParallelLoop = graver(ofParallelLoop, failure);
        }
        return failure;
    }

    /** Why the run has failed, given what its body threw, or null if it has not. */
    public @Nullable Throwable failureOfRun(@Nullable Throwable thrown) {
        return graver(ofParallelLoop, thrown);
    }

    /** The earlier of a run's failures, unless only the later is an {@code Error}, which must always stop the app. */
    private static @Nullable Throwable graver(@Nullable Throwable earlier, @Nullable Throwable later) {
        return earlier == null || (later instanceof Error && !(earlier instanceof Error)) ? later : earlier;
    }

    private @Nullable Throwable earliestOrNull(@Nullable Throwable thrown) {
        List<Fault> faults = List.copyOf(inParallelLoop.values());
        inParallelLoop.clear();
        // A batch has no one entity or message to skip.
        if (thrown == null
                && skips()
                && (faults.get(0).entity() != null || faults.get(0).message() != null)) {
            faults.forEach(this::skip);
            return null;
        }
        Throwable first = thrown != null ? thrown : faults.get(0).thrown();
        latest = faults.stream()
                .filter(fault -> fault.thrown() == first)
                .findFirst()
                .orElse(null);
        return first;
    }

    /** The item that threw this, if one did. */
    public @Nullable Fault faultOf(Throwable thrown) {
        return latest != null && latest.thrown() == thrown ? latest : null;
    }

    public boolean hasSkippedAny() {
        return anyThrew && !skipped.isEmpty();
    }

    public List<Fault> takeSkipped() {
        List<Fault> taken = List.copyOf(skipped);
        long more = notKept;
        skipped.clear();
        notKept = 0;
        if (more > 0) {
            unreported.log(() ->
                    context.subject() + " skipped " + Words.number(more) + " more rows or messages in one run than the "
                            + Words.number(MOST_KEPT) + " that the failure handler was given. Fix what those show.");
        }
        return taken;
    }

    /** Forgets the run before, which an error may have left at any point. */
    void beginRun() {
        openLoops = 0;
        if (anyThrew) {
            anyThrew = false;
            ofParallelLoop = null;
            latest = null;
            notKept = 0;
            skipped.clear();
            inParallelLoop.clear();
        }
    }
}
