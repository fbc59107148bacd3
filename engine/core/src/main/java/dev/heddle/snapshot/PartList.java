package dev.heddle.snapshot;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a checksum as an immutable list that makes each part only when it is asked for. The testkit compares two
 * such lists after every stage, and needs no part unless they differ.
 */
final class PartList extends AbstractList<Snapshot.Part> implements RandomAccess {
    private final List<ChecksumBlock> blocks;

    /** The index of each block's first part, and then the size. */
    private final int[] starts;

    /** No block may be empty. */
    PartList(List<ChecksumBlock> blocks) {
        this.blocks = blocks;
        starts = new int[blocks.size() + 1];
        for (int block = 0; block < blocks.size(); block++) {
            starts[block + 1] = Math.addExact(starts[block], blocks.get(block).size());
        }
    }

    @Override
    public int size() {
        return starts[blocks.size()];
    }

    @Override
    public Snapshot.Part get(int index) {
        int found = Arrays.binarySearch(starts, Objects.checkIndex(index, size()));
        int block = found >= 0 ? found : -found - 2;
        return blocks.get(block).part(index - starts[block]);
    }

    /** Equal parts can lie in different blocks, since a transient component divides a table. */
    @Override
    public boolean equals(@Nullable Object other) {
        return (other instanceof PartList list && hasBlocksOf(list)) || super.equals(other);
    }

    private boolean hasBlocksOf(PartList other) {
        return blocks.size() == other.blocks.size()
                && IntStream.range(0, blocks.size())
                        .allMatch(block -> blocks.get(block).isSameAs(other.blocks.get(block)));
    }

    @Override
    @SuppressWarnings("RedundantOverride") // It goes with equals.
    public int hashCode() {
        return super.hashCode();
    }
}
