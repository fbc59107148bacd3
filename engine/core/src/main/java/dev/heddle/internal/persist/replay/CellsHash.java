package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.hash.RowHashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@link FrozenHash} gives for each row of some cells, a block of rows at a time and without building a value. */
final class CellsHash {
    private final FrozenHash values;

    /** Room for a block's hashes, for each depth of nesting. */
    private final List<long[]> buffers = new ArrayList<>();

    CellsHash(FrozenHash values) {
        this.values = values;
    }

    /** The sum of each row's id followed by its hash. */
    long sum(long[] ids, Cells cells) {
        long sum = 0;
        for (int from = 0; from < ids.length; from += RowHashes.BLOCK) {
            int rows = Math.min(RowHashes.BLOCK, ids.length - from);
            long[] owners = buffer(0, rows);
            System.arraycopy(ids, from, owners, 0, rows);
            RowHashes.then(owners, ofRows(cells, from, rows, 1), rows);
            sum += RowHashes.sum(owners, rows);
        }
        return sum;
    }

    /** Whether each row is sure to have the same hash in both, which have equally many. */
    boolean hashAlike(Cells cells, @Nullable Cells other) {
        if (cells instanceof Cells.Primitives one && other instanceof Cells.Primitives two) {
            return Objects.deepEquals(one.array(), two.array());
        }
        if (cells instanceof Cells.Entities one && other instanceof Cells.Entities two) {
            return Arrays.equals(one.bits(), two.bits()) && Arrays.equals(one.nulls(), two.nulls());
        }
        if (cells instanceof Cells.Records one && other instanceof Cells.Records two) {
            boolean alike = one.form().equals(two.form()) && Arrays.equals(one.nulls(), two.nulls());
            for (int field = 0; alike && field < one.fields().size(); field++) {
                alike = hashAlike(one.fields().get(field), two.fields().get(field));
            }
            return alike;
        }
        return cells instanceof Cells.Values one
                && other instanceof Cells.Values two
                && hashAlike(one.frozen(), two.frozen());
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean hashAlike(@Nullable Object[] one, @Nullable Object[] two) {
        for (int row = 0; row < one.length; row++) {
            if (one[row] != two[row] && values.hash(one[row]) != values.hash(two[row])) {
                return false;
            }
        }
        return true;
    }

    private long[] ofRows(Cells cells, int from, int rows, int depth) {
        long[] hashes = buffer(depth, rows);
        if (cells instanceof Cells.Primitives primitives) {
            FrozenHash.ofElements(hashes, primitives.array(), from, rows);
        } else if (cells instanceof Cells.Entities entities) {
            for (int row = 0; row < rows; row++) {
                long bits = entities.bits()[from + row];
                hashes[row] = bits == 0 && entities.nulls()[from + row] ? FrozenHash.OF_NULL : FrozenHash.ofBits(bits);
            }
        } else if (cells instanceof Cells.Records records) {
            ofRecords(hashes, records, from, rows, depth);
        } else {
            @Nullable Object[] frozen = ((Cells.Values) cells).frozen();
            for (int row = 0; row < rows; row++) {
                hashes[row] = values.hash(frozen[from + row]);
            }
        }
        return hashes;
    }

    private void ofRecords(long[] hashes, Cells.Records records, int from, int rows, int depth) {
        List<Cells> fields = records.fields();
        long start = values.startOf(records.form().type(), fields.size());
        if (fields.isEmpty()) {
            Arrays.fill(hashes, 0, rows, start);
        } else {
            RowHashes.start(hashes, start, ofRows(fields.get(0), from, rows, depth + 1), rows);
        }
        for (int field = 1; field < fields.size(); field++) {
            RowHashes.then(hashes, ofRows(fields.get(field), from, rows, depth + 1), rows);
        }
        boolean[] nulls = records.nulls();
        if (nulls != null) {
            RowHashes.clearNulls(hashes, nulls, from, rows);
        }
    }

    private long[] buffer(int depth, int rows) {
        if (depth == buffers.size()) {
            buffers.add(new long[rows]);
        } else if (buffers.get(depth).length < rows) {
            buffers.set(depth, new long[rows]);
        }
        return buffers.get(depth);
    }
}
