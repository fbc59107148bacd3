package dev.heddle.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.profiler.meter.LoopMeter;
import dev.heddle.internal.profiler.meter.RunMeter;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.Padded;
import dev.heddle.internal.storage.StructureGuard;
import dev.heddle.scheduler.ParallelLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one system's parallel loops.
 *
 * <p>A loop's items are cut into chunks. Where users can see the cuts, as in batches and reductions, those depend only
 * on the number of items. Other loops are cut more finely for more threads. A chunk's commands are handed over under
 * its number, so they sort as if the loop had run item by item. The system's thread sets the fields before the
 * scheduler publishes the loop, and the other threads only read them.
 */
public final class ParallelRun implements ParallelLoop.Chunks {
    /** What belongs to the thread that runs on one lane. */
    public static final class Lane extends Padded {
        public final ThreadRecorder commands;
        public final int number;
        final CommandBuffer buffer;

        /** The chunk that it is running, or the first of several that it has merged. */
        public int chunk;

        private Lane(int number, ThreadRecorder commands, CommandBuffer buffer) {
            this.number = number;
            this.commands = commands;
            this.buffer = buffer;
        }
    }

    /** Released results depend on this and on {@link #LONGEST_CHUNK}. */
    private static final int WANTED_CHUNKS = 64;

    /** Enough to even out uneven rows, and few enough that keeping their order costs little. */
    private static final int CHUNKS_PER_THREAD = 16;

    /** The most threads that the profiler predicts for. */
    private static final int MANY_THREADS = 64;

    private static final int LONGEST_CHUNK = 4096;

    private final RunContext context;
    private final ParallelLoop loop;
    private final Lane[] lanes;

    /**
     * A guess at each thread's lane, by the low bits of its id, which spares lookups a search. Races only spoil a
     * guess.
     */
    private final Lane[] laneByThread;

    private final List<LoopOutput> outputs = new ArrayList<>();
    private @Nullable ParallelWork work;
    private @Nullable LoopMeter meter;
    private int items;
    private int length;
    private int firstStretch;
    private boolean mergesChunks;

    ParallelRun(RunContext context) {
        this.context = context;
        loop = new ParallelLoop(context.app.workers(), this);
        lanes = new Lane[context.app.workers().lanes()];
        Arrays.setAll(
                lanes,
                lane -> new Lane(
                        lane,
                        new ThreadRecorder(this::keptCommands),
                        context.app.exchange().buffer(lane)));
        laneByThread = new Lane[Capacity.atLeast(4 * lanes.length)];
        Arrays.fill(laneByThread, lanes[0]);
    }

    public void addOutput(LoopOutput output) {
        outputs.add(output);
    }

    /** It is a power of two. */
    public static int chunkLength(int items) {
        return chunkLength(items, WANTED_CHUNKS);
    }

    private static int chunkLength(int items, int wanted) {
        return Math.min(LONGEST_CHUNK, Math.max(1, Integer.highestOneBit(items / wanted)));
    }

    public static int chunksOf(int items) {
        return chunksOf(items, chunkLength(items));
    }

    private static int chunksOf(int items, int length) {
        return items == 0 ? 0 : (items - 1) / length + 1;
    }

    private int lengthOn(int threads) {
        return chunkLength(items, mergesChunks ? Math.max(WANTED_CHUNKS, CHUNKS_PER_THREAD * threads) : WANTED_CHUNKS);
    }

    /**
     * Runs a loop, and throws what its earliest item threw unless that is skipped.
     *
     * @param mayMerge whether the work cannot tell where chunks end, so that one thread may run several as one
     */
    public void execute(ParallelWork newWork, int newItems, boolean mayMerge) {
        work = newWork;
        items = newItems;
        mergesChunks = mayMerge;
        length = lengthOn(lanes.length);
        int chunks = chunksOf(items, length);
        for (int index = 0; index < outputs.size(); index++) {
            outputs.get(index).beginLoop(chunks);
        }
        firstStretch = context.output.detachFor(chunks);
        context.setParallelWork(newWork);
        RunMeter runMeter = context.meter();
        meter = runMeter == null ? null : runMeter.beginParallelLoop();
        RunFaults faults = context.faults();
        faults.beginLoop();
        Throwable failure = null;
        // Only code with direct access could change the structure.
        StructureGuard guard = context.isDirect() ? context.app.storage().guard : null;
        if (guard != null) {
            guard.lock();
        }
        try {
            if (faults.isInsideItem()) {
                // If that row or message is skipped, its commands must all be in one buffer to be cancelled.
                run(0, chunks, context.output.lane);
            } else {
                loop.run(chunks, context.output.lane);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        if (guard != null) {
            guard.unlock();
        }
        try {
            failure = faults.endParallelLoop(failure);
        } finally {
            faults.endLoop();
            end(failure == null, runMeter);
        }
        if (failure != null) {
            ParallelLoop.rethrow(failure);
        }
    }

    private void end(boolean succeeded, @Nullable RunMeter runMeter) {
        work = null;
        context.setParallelWork(null);
        context.output.attach();
        LoopMeter measuring = meter;
        if (measuring == null || runMeter == null) {
            endOutputs(succeeded);
            return;
        }
        meter = null;
        runMeter.endParallelLoop(chunksOf(items, lengthOn(MANY_THREADS)));
        long start = measuring.now();
        endOutputs(succeeded);
        runMeter.joinedOutputs(measuring.now() - start);
    }

    private void endOutputs(boolean succeeded) {
        for (int index = 0; index < outputs.size(); index++) {
            outputs.get(index).endLoop(succeeded);
        }
    }

    @Override
    public void run(int from, int to, int laneNumber) {
        if (meter != null) {
            meter.beginPiece(laneNumber);
        }
        Lane lane = lanes[laneNumber];
        lane.commands.lendToThisThread(lane.buffer);
        if (laneByThread[hintOfThisThread()] != lane) {
            laneByThread[hintOfThisThread()] = lane;
        }
        int visited = 0;
        try {
            int step = !mergesChunks ? 1 : outputs.isEmpty() ? to - from : LONGEST_CHUNK / length;
            for (int chunk = from; chunk < to; chunk += step) {
                lane.chunk = chunk;
                int end = (int) Math.min(items, (long) Math.min(to, chunk + step) * length);
                for (int index = 0; index < outputs.size(); index++) {
                    outputs.get(index).expect(laneNumber, end - chunk * length);
                }
                visited += requireNonNull(work).visit(chunk * length, end);
            }
        } finally {
            lane.commands.takeBack();
            context.output.handOver(laneNumber, firstStretch + from);
            for (int index = 0; index < outputs.size(); index++) {
                outputs.get(index).endPiece(laneNumber, from);
            }
            if (meter != null) {
                meter.endPiece(laneNumber, visited);
            }
        }
    }

    /** Counts the rows of a loop that the calling thread runs inside its part of this one. */
    void countRows(int rows) {
        Lane lane = laneOfThisThread();
        if (meter != null && lane != null) {
            meter.countRows(lane.number, rows);
        }
    }

    /** Null unless the calling thread is running a part of the loop. */
    @Nullable
    Lane laneOfThisThread() {
        Lane guess = laneByThread[hintOfThisThread()];
        if (guess.commands.belongsToThisThread()) {
            return guess;
        }
        for (Lane lane : lanes) {
            if (lane.commands.belongsToThisThread()) {
                return lane;
            }
        }
        return null;
    }

    private int hintOfThisThread() {
        return (int) Thread.currentThread().getId() & (laneByThread.length - 1);
    }

    private IllegalStateException keptCommands() {
        return new IllegalStateException(
                context.subject() + " uses the commands of a parallel loop's row after that row,"
                        + " or on another thread. Call row.commands() where you need them.");
    }
}
