package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.profiler.meter.LoopMeter;
import dev.heddle.internal.profiler.meter.SystemMeter;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.Table;
import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one scope's parallel loops.
 *
 * <p>The matching tables are laid end to end and cut into chunks whose size depends only on the number of rows. A
 * chunk's commands are handed over under its number, so they sort as if the loop had run row by row. The scope's thread
 * sets the fields before the scheduler publishes the loop, and the other threads only read them.
 */
final class ParallelPass implements ParallelLoop.Chunks {

    /** Enough chunks to even out uneven rows on many threads, and few enough that claiming them costs little. */
    private static final int WANTED_CHUNKS = 64;

    private static final int MAX_CHUNK_ROWS = 4096;
    private static final Table[] NO_TABLES = {};

    private final Scope scope;
    private final ParallelLoop loop;
    private final ThreadRecorder[] recorders;
    private final int[] chunkByLane;

    /**
     * A guess at each thread's lane, by the low bits of its id, which spares lookups a search. Races only spoil a
     * guess.
     */
    private final int[] laneByThread;

    private final List<LoopOutput<?>> outputs = new ArrayList<>();
    private Table[] tables = NO_TABLES;

    /** The number of rows before each table, and last the total. */
    private int[] offsets = {0};

    private int chunkRows;
    private int firstPlace;
    private boolean mergesChunks;
    private @Nullable TableQuery query;
    private @Nullable Visitor<Object> visitor;
    private @Nullable Object body;
    private @Nullable LoopMeter meter;

    ParallelPass(Scope scope) {
        this.scope = scope;
        loop = new ParallelLoop(scope.workspace.crew(), this);
        recorders = new ThreadRecorder[scope.workspace.crew().lanes()];
        Arrays.setAll(recorders, lane -> new ThreadRecorder(this::keptCommands));
        chunkByLane = new int[recorders.length];
        laneByThread = new int[Capacity.atLeast(4 * recorders.length)];
    }

    void addOutput(LoopOutput<?> output) {
        outputs.add(output);
    }

    /** Cuts the tables into chunks, and returns how many there are. */
    int plan(Table[] matches) {
        tables = matches;
        if (offsets.length <= matches.length) {
            offsets = new int[Capacity.atLeast(matches.length + 1)];
        }
        for (int index = 0; index < matches.length; index++) {
            offsets[index + 1] = offsets[index] + matches[index].size();
        }
        chunkRows = Math.min(MAX_CHUNK_ROWS, Math.max(1, Integer.highestOneBit(rows() / WANTED_CHUNKS)));
        return chunks();
    }

    private int rows() {
        return offsets[tables.length];
    }

    private int chunks() {
        return (rows() + chunkRows - 1) / chunkRows;
    }

    /**
     * Runs what was planned.
     *
     * @param mayMerge whether the visitor cannot tell where chunks end, so that one thread may run several as one
     */
    @SuppressWarnings("unchecked") // The visitor only ever gets this body.
    <B> void execute(TableQuery looping, Visitor<B> newVisitor, B newBody, boolean mayMerge) {
        query = looping;
        visitor = (Visitor<Object>) newVisitor;
        body = newBody;
        mergesChunks = mayMerge;
        for (int index = 0; index < outputs.size(); index++) {
            outputs.get(index).beginLoop(chunks());
        }
        firstPlace = scope.beginParallel(looping, chunks());
        SystemMeter system = scope.meter();
        meter = system == null ? null : system.beginParallelLoop();
        RunFaults faults = scope.faults();
        faults.beginLoop();
        Throwable failure = null;
        try {
            if (faults.isInsideItem()) {
                // If that row or message is skipped, its commands must all be in one buffer to be cancelled.
                run(0, chunks(), scope.lane());
            } else {
                loop.run(chunks(), scope.lane());
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        try {
            failure = faults.endParallelLoop(failure);
        } finally {
            end(failure);
            faults.endLoop();
        }
        if (failure != null) {
            ParallelLoop.rethrow(failure);
        }
    }

    private void end(@Nullable Throwable failure) {
        visitor = null;
        body = null;
        scope.endParallel(failure);
        if (meter != null) {
            meter.end(chunks());
            meter = null;
        }
        tables = NO_TABLES;
        for (int index = 0; index < outputs.size(); index++) {
            outputs.get(index).endLoop(failure == null);
        }
    }

    @Override
    public void run(int from, int to, int lane) {
        long start = meter == null ? 0 : meter.now();
        recorders[lane].lendToThisThread(scope.workspace.exchange().buffer(lane));

        if (laneByThread[hintOfThisThread()] != lane) {
            laneByThread[hintOfThisThread()] = lane;
        }
        int visited = 0;
        try {
            int step = mergesChunks ? to - from : 1;
            for (int chunk = from; chunk < to; chunk += step) {
                chunkByLane[lane] = chunk;
                visited += visitRows(chunk * chunkRows, Math.min(rows(), (chunk + step) * chunkRows));
            }
        } finally {
            recorders[lane].takeBack();
            scope.handOver(lane, firstPlace + from);
            if (meter != null) {
                meter.ranPiece(lane, start, visited);
            }
        }
    }

    private int visitRows(int first, int end) {
        int visited = 0;
        TableQuery looping = requireNonNull(query);
        int found = Arrays.binarySearch(offsets, 0, tables.length, first);
        // An exact hit may be any of several empty tables, all at or before the one that is wanted.
        for (int index = found >= 0 ? found : -found - 2; index < tables.length && offsets[index] < end; index++) {
            int from = Math.max(first, offsets[index]) - offsets[index];
            int to = Math.min(end, offsets[index + 1]) - offsets[index];
            visited += looping.changes.visitRuns(
                    requireNonNull(visitor),
                    requireNonNull(body),
                    looping,
                    looping.level + Pass.OWN,
                    tables[index],
                    from,
                    to);
        }
        return visited;
    }

    Commands recorder(int lane) {
        return recorders[lane];
    }

    /** The chunk that a lane is running, or the first of several that it has merged. */
    int chunkOn(int lane) {
        return chunkByLane[lane];
    }

    /** The lane on which the calling thread is running a part of the loop, or -1. */
    int laneOfThisThread() {
        int guess = laneByThread[hintOfThisThread()];
        if (recorders[guess].belongsToThisThread()) {
            return guess;
        }
        int lane = recorders.length - 1;
        while (lane >= 0 && !recorders[lane].belongsToThisThread()) {
            lane--;
        }
        return lane;
    }

    private int hintOfThisThread() {
        return (int) Thread.currentThread().getId() & (laneByThread.length - 1);
    }

    private IllegalStateException keptCommands() {
        return new IllegalStateException(scope.subject() + " uses the commands of a parallel loop's row after that row,"
                + " or on another thread. Call row.commands() where you need them.");
    }
}
