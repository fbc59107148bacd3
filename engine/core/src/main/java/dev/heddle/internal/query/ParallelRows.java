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
