package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.run.ParallelRun;
import dev.heddle.internal.run.ParallelWork;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A query's matching tables, laid end to end as the items of a parallel loop. The system's thread sets the fields
 * before the loop is published, and the other threads only read them.
 */
final class ParallelRows implements ParallelWork {
    private static final Table[] NO_TABLES = {};

    private final TableQuery query;
    private Table[] tables = NO_TABLES;

    /** The number of rows before each table, and last the total. */
    private int[] offsets = {0};

    /** In a batch loop, the number of batches before each table. */
    private int[] batchesBefore = {};

    private @Nullable Visitor<Object> visitor;
    private @Nullable Object body;

    ParallelRows(TableQuery query) {
        this.query = query;
    }

    /** Lays out the present matches, and returns the number of their rows. */
    int layOut() {
        tables = query.matched.get();
        if (offsets.length <= tables.length) {
            offsets = new int[Capacity.atLeast(tables.length + 1)];
        }
        for (int index = 0; index < tables.length; index++) {
            offsets[index + 1] = offsets[index] + tables[index].size();
        }
        return offsets[tables.length];
    }

    /** Follows {@link #layOut} for a batch loop. */
    void numberBatches() {
        if (batchesBefore.length < tables.length) {
            batchesBefore = new int[offsets.length];
        }
        int length = ParallelRun.chunkLength(offsets[tables.length]);
        for (int index = 0, batches = 0; index < tables.length; index++) {
            batchesBefore[index] = batches;
            batches += batchesIn(offsets[index], tables[index].size(), length);
        }
    }

    /** How many batches a parallel loop cuts some tables into, before a filter cuts them further. */
    static int batchesIn(Table[] tables) {
        int rows = 0;
        for (Table table : tables) {
            rows += table.size();
        }
        int length = ParallelRun.chunkLength(rows);
        int batches = 0;
        for (int index = 0, offset = 0; index < tables.length; offset += tables[index++].size()) {
            batches += batchesIn(offset, tables[index].size(), length);
        }
        return batches;
    }

    private static int batchesIn(int offset, int rows, int length) {
        return rows == 0 ? 0 : (offset + rows - 1) / length - offset / length + 1;
    }

    /** The number of the running loop's batch that holds a row. */
    int batchOf(Table table, int row) {
        int index = Arrays.binarySearch(tables, table, (one, other) -> Integer.compare(one.index(), other.index()));
        return batchesBefore[index]
                + batchesIn(offsets[index], row + 1, ParallelRun.chunkLength(offsets[tables.length]))
                - 1;
    }

    @SuppressWarnings("unchecked") // The visitor only ever gets this body.
    <B> void execute(ParallelRun run, Visitor<B> newVisitor, B newBody, boolean mayMerge) {
        visitor = (Visitor<Object>) newVisitor;
        body = newBody;
        try {
            run.execute(this, offsets[tables.length], mayMerge);
        } finally {
            visitor = null;
            body = null;
            tables = NO_TABLES;
        }
    }

    @Override
    public boolean writes(ComponentType type) {
        return query.terms().writes(type);
    }

    @Override
    public int visit(int first, int end) {
        int visited = 0;
        int found = Arrays.binarySearch(offsets, 0, tables.length, first);
        // An exact hit may be any of several empty tables, all at or before the one that is wanted.
        for (int index = found >= 0 ? found : -found - 2; index < tables.length && offsets[index] < end; index++) {
            int from = Math.max(first, offsets[index]) - offsets[index];
            int to = Math.min(end, offsets[index + 1]) - offsets[index];
            visited += query.filter.visitRuns(
                    requireNonNull(visitor),
                    requireNonNull(body),
                    query,
                    query.level + AccessToken.OWN,
                    tables[index],
                    from,
                    to);
        }
        return visited;
    }
}
