package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.query.PreparedVisitor;
import dev.heddle.internal.query.RowLoop;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.run.ParallelRun;
import dev.heddle.internal.run.ParallelWork;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Padded;
import dev.heddle.internal.storage.Table;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a reader's messages by the rows that they are addressed to, and passes them to those rows in a parallel loop.
 *
 * <p>It is a counting sort in two steps, each of them a parallel loop in which no two threads write the same place.
 * First the messages are cut into <em>blocks</em>, and each block is sorted by the chunk of rows that its messages are
 * for. Then each chunk gathers its part of every block, sorts that by row, and runs the body. Both sorts are stable, so
 * a row's messages stay in the order of writing. The end of the first loop publishes the blocks to the threads of the
 * second.
 */
final class Delivery<T> implements ParallelWork, PreparedVisitor<BiConsumer<? super Row, ? super T>> {
    private static final int BLOCK_BITS = 12;
    private static final int BLOCK = 1 << BLOCK_BITS;

    /** With fewer messages than its rows over this, a chunk is sorted by comparing and not by counting. */
    private static final int SPARSE = 16;

    /** A lane's own room, and how far it has got with its chunk. */
    private static final class Scratch extends Padded {
        final int[] positions = new int[BLOCK];
        int[] counts = {};
        long[] gathered = {};
        long[] deliveries = {};
        int chunk = -1;
        int size;
        int next;
    }

    private final RunContext context;
    private final Channel<T> channel;
    private final @Nullable Scratch[] byLane;

    // The system's thread sets the rest before the loops start.
    private MessageLoop locating;
    private Function<? super T, @Nullable Entity> addressee = message -> null;
    private @Nullable RowLoop delivering;
    private int first;
    private int count;
    private int chunks;
    private int chunkBits;
    private int[] offsets = {};

    /**
     * Block by block, and then by chunk: a row within its chunk above {@link #BLOCK_BITS}, and a message within its
     * block.
     */
    private int[] entries = {};

    /** For each block, where each chunk's entries start, and last where they end. */
    private int[] starts = {};

    Delivery(RunContext context, Channel<T> channel, MessageLoop anyLoop) {
        this.context = context;
        this.channel = channel;
        locating = anyLoop;
        byLane = new Scratch[context.app.workers().lanes()];
    }

    /** Says which messages the next loop delivers. */
    void select(long from, long to, Function<? super T, @Nullable Entity> newAddressee, MessageLoop loop) {
        first = channel.indexOf(from);
        count = (int) (to - from);
        addressee = newAddressee;
        locating = loop;
    }

    @Override
    public void prepare(RunContext running, Table[] tables, int rows, RowLoop loop) {
        delivering = loop;
        chunks = ParallelRun.chunksOf(rows);
        chunkBits = Integer.numberOfTrailingZeros(ParallelRun.chunkLength(rows));
        offsets = withRoom(offsets, context.app.storage().tables.count() + 1);
        Arrays.fill(offsets, Integer.MIN_VALUE);
        int offset = 0;
        for (Table table : tables) {
            offsets[table.index() + 1] = offset;
            offset += table.size();
        }
        entries = withRoom(entries, count);
        starts = withRoom(starts, Math.multiplyExact(blocks(), chunks + 1));
        for (Scratch scratch : byLane) {
            if (scratch != null) {
                scratch.chunk = -1;
            }
        }
        context.parallelRun().execute(this, blocks(), true);
    }

    private int blocks() {
        return (count + BLOCK - 1) >> BLOCK_BITS;
    }

    private static int[] withRoom(int[] array, int length) {
        return array.length >= length ? array : new int[Capacity.atLeast(length)];
    }

    private Scratch scratchOf(ParallelRun.Lane lane) {
        Scratch scratch = byLane[lane.number];
        if (scratch == null) {
            scratch = new Scratch();
            byLane[lane.number] = scratch;
        }
        return scratch;
    }

    @Override
    public boolean writes(ComponentType type) {
        return false;
    }

    /** The first step. */
    @Override
    public int visit(int fromBlock, int toBlock) {
        Scratch scratch = scratchOf(context.laneOfThisThread("its reader"));
        scratch.counts = withRoom(scratch.counts, chunks + 1);
        for (int block = fromBlock; block < toBlock; block++) {
            int base = block << BLOCK_BITS;
            int size = Math.min(BLOCK, count - base);
            locating.locate(
                    addressee,
                    channel.kept.store,
                    first + base,
                    size,
                    context.app.storage(),
                    offsets,
                    scratch.positions,
                    context.faults());
            sortByChunk(block, scratch.positions, size, scratch.counts);
        }
        return 0;
    }

    private void sortByChunk(int block, int[] positions, int size, int[] counts) {
        int bits = chunkBits;
        Arrays.fill(counts, 0, chunks + 1, 0);
        for (int index = 0; index < size; index++) {
            if (positions[index] >= 0) {
                counts[positions[index] >> bits]++;
            }
        }
        countsToStarts(counts, chunks + 1, block << BLOCK_BITS);
        System.arraycopy(counts, 0, starts, block * (chunks + 1), chunks + 1);
        int[] sorted = entries;
        for (int index = 0; index < size; index++) {
            int position = positions[index];
            if (position >= 0) {
                sorted[counts[position >> bits]++] = (position & (1 << bits) - 1) << BLOCK_BITS | index;
            }
        }
    }

    private static void countsToStarts(int[] counts, int length, int firstStart) {
        for (int index = 0, start = firstStart; index < length; index++) {
            int size = counts[index];
            counts[index] = start;
            start += size;
        }
    }

    /** The second step. A chunk's stretches of rows come in order, on one thread. */
    @Override
    public void visit(
            BiConsumer<? super Row, ? super T> body, TableQuery query, long token, Table table, int from, int to) {
        ParallelRun.Lane lane = context.laneOfThisThread("its reader");
        Scratch scratch = scratchOf(lane);
        if (scratch.chunk != lane.chunk) {
            scratch.chunk = lane.chunk;
            gather(scratch);
            sortByRow(scratch);
        }
        int offset = offsets[table.index() + 1] - (lane.chunk << chunkBits);
        int at = firstAtOrAfter(scratch, offset + from);
        int end = firstAtOrAfter(scratch, offset + to);
        if (at < end) {
            requireNonNull(delivering)
                    .deliver(body, channel.kept.store, scratch.deliveries, offset, query, token, table, at, end);
        }
    }

    private static int firstAtOrAfter(Scratch scratch, int row) {
        int found = Arrays.binarySearch(scratch.deliveries, scratch.next, scratch.size, (long) row << Integer.SIZE);
        scratch.next = found >= 0 ? found : -found - 1;
        return scratch.next;
    }

    private void gather(Scratch scratch) {
        int size = 0;
        for (int block = 0, at = scratch.chunk; block < blocks(); block++, at += chunks + 1) {
            int from = starts[at];
            int length = starts[at + 1] - from;
            if (size + length > scratch.gathered.length) {
                scratch.gathered = Arrays.copyOf(scratch.gathered, Capacity.atLeast(size + length));
                scratch.deliveries = new long[scratch.gathered.length];
            }
            long[] gathered = scratch.gathered;
            int base = first + (block << BLOCK_BITS);
            for (int index = 0; index < length; index++) {
                int entry = entries[from + index];
                gathered[size + index] = (long) (entry >> BLOCK_BITS) << Integer.SIZE | base + (entry & BLOCK - 1);
            }
            size += length;
        }
        scratch.size = size;
        scratch.next = 0;
    }

    private void sortByRow(Scratch scratch) {
        long[] gathered = scratch.gathered;
        long[] sorted = scratch.deliveries;
        int size = scratch.size;
        int rows = 1 << chunkBits;
        if (size < rows / SPARSE) {
            System.arraycopy(gathered, 0, sorted, 0, size);
            Arrays.sort(sorted, 0, size);
            return;
        }
        int[] counts = withRoom(scratch.counts, rows);
        scratch.counts = counts;
        Arrays.fill(counts, 0, rows, 0);
        for (int index = 0; index < size; index++) {
            counts[(int) (gathered[index] >>> Integer.SIZE)]++;
        }
        countsToStarts(counts, rows, 0);
        for (int index = 0; index < size; index++) {
            sorted[counts[(int) (gathered[index] >>> Integer.SIZE)]++] = gathered[index];
        }
    }
}
