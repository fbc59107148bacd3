package dev.heddle.internal.storage;

import dev.heddle.internal.storage.ChangeWindow.Piece;
import dev.heddle.scheduler.ParallelLoop;
import dev.heddle.scheduler.StackRoom;
import dev.heddle.scheduler.WorkerGroup;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Applies many structural commands on all threads, with the same result as {@link Storage} gives for them one by one.
 *
 * <ol>
 *   <li>{@link RouteFinder} looks up each command's entity and transition, in parallel.
 *   <li>{@link RowPlanner} gives out ids and rows in the total order, on the driver.
 *   <li>{@link ValueMover} brings the values to those rows, in three parallel loops.
 * </ol>
 *
 * <p>The end of each loop publishes its writes to the driver, and the start of the next to the other threads.
 *
 * <p>In between, the columns do not match their tables. So it stops before a command that would run other code or read
 * a value: one that is no structural change, has a type that is observed, indexed or a relation, may need a default, or
 * despawns an entity that has {@link Dependents}.
 */
public final class BulkChanges {
    /** The commands to apply. The caller fills it. */
    public final ChangeWindow window = new ChangeWindow();

    private final Storage storage;
    private final RouteFinder finder;
    private final RowPlanner planner;
    private final RunMover runs;
    private final Scratch[] scratches;
    private final IntConsumer finding;
    private final IntConsumer carrying;
    private final IntConsumer filling;
    private final IntConsumer arriving;

    /** Creates one. The function makes a parallel loop for some work, which is then given its number of chunks. */
    public BulkChanges(Storage storage, int lanes, Function<ParallelLoop.Chunks, IntConsumer> loops) {
        this.storage = storage;
        finder = new RouteFinder(storage, window);

        scratches = new Scratch[lanes];
        Arrays.setAll(scratches, lane -> new Scratch());
        planner = new RowPlanner(storage, window, finder, scratches[WorkerGroup.DRIVER_LANE]);
        runs = new RunMover(storage, finder, scratches[WorkerGroup.DRIVER_LANE]);
        ValueMover mover = new ValueMover(storage.locations, window, finder);
        finding = loops.apply(overPieces(finder::find));
        carrying = loops.apply(overPieces(mover::carry));
        filling = loops.apply(overPieces(mover::fill));
        arriving = loops.apply(overPieces(mover::arrive));
    }

    private ParallelLoop.Chunks overPieces(BiConsumer<Piece, Scratch> step) {
        return (from, to, lane) -> {
            for (int index = from; index < to; index++) {
                step.accept(window.pieces.get(index), scratches[lane]);
            }
        };
    }

    /** Applies as many of the window's first commands as it can, and cuts off the rest. It is for the driver. */
    public void apply() {
        storage.guard.beginChange();
        window.makeRoom();
        finder.forgetIfMany();
        finding.accept(window.pieceCount);
        // From here on nothing may stop halfway, and the loops check for this much room again.
        StackRoom.requireTwice();
        planner.plan();
        runIf(planner.anyCarried, carrying);
        runIf(planner.anyLeft, filling);
        runIf(planner.anyArrived, arriving);
        planner.finish();
    }

    /**
     * Applies some commands on the driver alone, if they start with a run that suits {@link RunMover}, and counts them.
     */
    public int applyRun(ChangeList list, int from, int to) {
        storage.guard.beginChange();
        finder.forgetIfMany();
        return runs.apply(list, from, to);
    }

    private void runIf(boolean isNeeded, IntConsumer loop) {
        if (isNeeded) {
            loop.accept(window.pieceCount);
        }
    }

    /** How many of the commands that were last applied had a dead subject. */
    public int skipped() {
        return planner.skipped;
    }

    /** Must precede dropping it, since transitions that live on hold their numbers. */
    public void close() {
        finder.forget();
    }
}
