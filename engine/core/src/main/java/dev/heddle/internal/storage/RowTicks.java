package dev.heddle.internal.storage;

import java.util.Arrays;

/**
 * A tick for each row of a table, and for each block of rows one that is at least the highest of them.
 *
 * <p>The threads of a parallel loop may stamp one block at once, but all with the same tick.
 */
public final class RowTicks {
    private static final int BLOCK_SHIFT = 8;

    private long[] rows = {};
    private long[] blocks = {};

    /** Stamps a row. No earlier stamp can be higher, since writers of one column run in the order of their ticks. */
    public void stamp(int row, long tick) {
        stampRowAlone(row, tick);
        stampBlockOf(row, tick);
    }

    /** Half of a stamp, without a branch. {@link #stampBlocks} must follow before anyone looks for changes. */
    public void stampRowAlone(int row, long tick) {
        rows[row] = tick;
    }

    /** Stamps the blocks of those rows that have a tick. */
    public void stampBlocks(int from, int to, long tick) {
        for (int start = from, end; start < to; start = end) {
            end = Math.min(to, endOfBlock(start));
            if (anyHas(tick, start, end)) {
                stampBlockOf(start, tick);
            }
        }
    }

    /** The row after the last of a row's block. */
    public static int endOfBlock(int row) {
        return ((row >> BLOCK_SHIFT) + 1) << BLOCK_SHIFT;
    }

    private boolean anyHas(long tick, int from, int to) {
        for (int row = from; row < to; row++) {
            if (rows[row] == tick) {
                return true;
            }
        }
        return false;
    }

    private void stampBlockOf(int row, long tick) {
        // Tested first, so that threads on neighbouring blocks do not fight over the cache line.
        if (blocks[row >> BLOCK_SHIFT] != tick) {
            blocks[row >> BLOCK_SHIFT] = tick;
        }
    }

    public void stamp(int from, int to, long tick) {
        Arrays.fill(rows, from, to, tick);
        Arrays.fill(blocks, from >> BLOCK_SHIFT, ((to - 1) >> BLOCK_SHIFT) + 1, tick);
    }

    public long at(int row) {
        return rows[row];
    }

    /** The first row from {@code from} in a block that may have a later tick, or {@code to} if none before that is. */
    public int skipBlocksUpTo(long tick, int from, int to) {
        int block = from >> BLOCK_SHIFT;
        int lastBlock = (to - 1) >> BLOCK_SHIFT;
        while (block <= lastBlock && blocks[block] <= tick) {
            block++;
        }
        return Math.min(to, Math.max(from, block << BLOCK_SHIFT));
    }

    /** The first row from {@code from} that has a later tick, or {@code to} if none before that has. */
    public int skipRowsUpTo(long tick, int from, int to) {
        int row = from;
        while (row < to && rows[row] <= tick) {
            row++;
        }
        return row;
    }

    public boolean blockMayBeAfter(int row, long tick) {
        return blocks[row >> BLOCK_SHIFT] > tick;
    }

    void copy(int row, RowTicks target, int targetRow) {
        long tick = rows[row];
        target.rows[targetRow] = tick;
        target.blocks[targetRow >> BLOCK_SHIFT] = Math.max(target.blocks[targetRow >> BLOCK_SHIFT], tick);
    }

    void resize(int capacity) {
        rows = Arrays.copyOf(rows, capacity);
        blocks = Arrays.copyOf(blocks, (capacity >> BLOCK_SHIFT) + 1);
    }

    public long[] save(int size) {
        return Arrays.copyOf(rows, size);
    }

    /** Sets the ticks of the first rows. */
    public void load(long[] saved) {
        System.arraycopy(saved, 0, rows, 0, saved.length);
        for (int row = 0; row < saved.length; row++) {
            blocks[row >> BLOCK_SHIFT] = Math.max(blocks[row >> BLOCK_SHIFT], rows[row]);
        }
    }
}
