package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.Table;
import dev.heddle.scheduler.ParallelLoop;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs one scope's parallel loops.
 *
 * <p>The matching tables are laid end to end and cut into chunks whose size depends only on the number of rows. A chunk's
 * commands are handed over under its number, so they sort as if the loop had run row by row. The scope's thread sets the
 * fields before the scheduler publishes the loop, and the other threads only read them.
 */
final class ParallelPass implements ParallelLoop.Chunks {
    /** Visits a stretch of one table that lies within one chunk, or several if the loop lets chunks merge. */
    interface Visitor {
        void visit(int chunk, long pass, int lane, Table table, int from, int to);
    }

    /** Enough chunks to even out uneven rows on many threads, and few enough that claiming them costs little. */
    private static final int WANTED_CHUNKS = 64;

    private static final int MAX_CHUNK_ROWS = 4096;
    private static final Table[] NO_TABLES = {};

    private final Scope scope;
    private final ParallelLoop loop;
    private final ThreadRecorder[] recorders;
    private Table[] tables = NO_TABLES;

    /** The number of rows before each table, and last the total. */
    private int[] offsets = {0};

    private int chunkRows;
    private int firstPlace;
    private boolean mergesChunks;
    private @Nullable Visitor visitor;

    ParallelPass(Scope scope) {
        this.scope = scope;
        loop = new ParallelLoop(scope.workspace.crew(), this);
        recorders = new ThreadRecorder[scope.workspace.crew().lanes()];
        Arrays.setAll(recorders, lane -> new ThreadRecorder(this::keptCommands));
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
    void execute(TableQuery query, Visitor newVisitor, boolean mayMerge) {
        visitor = newVisitor;
        mergesChunks = mayMerge;
        firstPlace = scope.beginParallel(query, chunks());
        Throwable failure = null;
        try {
            loop.run(chunks(), scope.lane());
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        } finally {
            visitor = null;
            tables = NO_TABLES;
            scope.endParallel(failure);
        }
    }

    @Override
    public void run(int from, int to, int lane) {
        recorders[lane].lendToThisThread(scope.workspace.exchange().buffer(lane));
        try {
            int step = mergesChunks ? to - from : 1;
            for (int chunk = from; chunk < to; chunk += step) {
                visitRows(chunk, chunk * chunkRows, Math.min(rows(), (chunk + step) * chunkRows), lane);
            }
        } finally {
            recorders[lane].takeBack();
            scope.handOver(lane, firstPlace + from);
        }
    }

    private void visitRows(int chunk, int first, int end, int lane) {
        Visitor current = requireNonNull(visitor);
        int found = Arrays.binarySearch(offsets, 0, tables.length, first);
        // An exact hit may be any of several empty tables, all at or before the one that is wanted.
        for (int index = found >= 0 ? found : -found - 2; index < tables.length && offsets[index] < end; index++) {
            int from = Math.max(first, offsets[index]) - offsets[index];
            int to = Math.min(end, offsets[index + 1]) - offsets[index];
            if (from < to) {
                current.visit(chunk, scope.pass() + 1, lane, tables[index], from, to);
            }
        }
    }

    Commands recorder(int lane) {
        return recorders[lane];
    }

    @Nullable
    Commands findRecorder() {
        for (ThreadRecorder recorder : recorders) {
            if (recorder.belongsToThisThread()) {
                return recorder;
            }
        }
        return null;
    }

    private IllegalStateException keptCommands() {
        return new IllegalStateException(scope.subject() + " uses the commands of a parallel loop's row after that row,"
                + " or on another thread. Call row.commands() where you need them.");
    }
}
