package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Row;
import dev.heddle.internal.run.ParallelRun;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.RunFaults;
import dev.heddle.internal.storage.Table;
import java.util.function.Consumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** The ways to visit one query's matches. The caller has checked that the context may be used. */
final class Loops {
    /** A query that outlives many bodies must not pin all their class loaders. */
    private static final int MOST_LOOPS_KEPT = 16;

    private final TableQuery query;
    private final MatchedTables matched;
    private final RowFilter filter;

    /**
     * Threads of a parallel loop race to set this, which is harmless: it is immutable, and one that is lost is made
     * again.
     */
    private @Nullable RowLoop latestLoop;

    Loops(TableQuery query, MatchedTables matched) {
        this.query = query;
        this.matched = matched;
        filter = query.filter;
    }

    void rows(RunContext context, Consumer<? super Row> body) {
        if (!query.skipsFailedRows || context.isInParallelLoop()) {
            rowsInOrder(context, body);
            return;
        }
        RunFaults faults = context.faults();
        faults.beginLoop();
        try {
            rowsInOrder(context, body);
        } finally {
            faults.endLoop();
        }
    }

    void shuffledRows(RunContext context, long seed, Consumer<? super Row> body) {
        boolean countsAsLoop = query.skipsFailedRows && !context.isInParallelLoop();
        RunFaults faults = context.faults();
        if (countsAsLoop) {
            faults.beginLoop();
        }
        try {
            new ShuffledWalk(query, seed).visitAll(context, body);
        } finally {
            if (countsAsLoop) {
                faults.endLoop();
            }
        }
    }

    private void rowsInOrder(RunContext context, Consumer<? super Row> body) {
        if (context.isDirect()) {
            query.countMatches(context);
            trackedRows(context, body);
        } else if (filter.isEmpty()) {
            query.countMatches(context);
            loopFor(body).visitTables(body, query, query.tokenIn(context), matched.get());
        } else {
            inOrder(context, loopFor(body), body);
        }
    }

    private <B> void inOrder(RunContext context, Visitor<B> visitor, B body) {
        for (Table table : matched.get()) {
            context.countRows(filter.visitRuns(visitor, body, query, query.tokenIn(context), table, 0, table.size()));
        }
    }

    private void trackedRows(RunContext context, Consumer<? super Row> body) {
        TrackedWalk walk = new TrackedWalk(query, context, matched.get());
        if (!filter.isEmpty()) {
            // Any write could make an entity match that did not at the start.
            walk.freeze();
        }
        if (context.isInParallelLoop() || !filter.isEmpty()) {
            walk.visitAll(context, body);
            return;
        }
        Runnable freeze = walk::freeze;
        query.storage.guard.beforeNextChange(freeze);
        try {
            walk.visitAll(context, body);
        } finally {
            query.storage.guard.cancel(freeze);
        }
    }

    void batches(RunContext context, Consumer<? super Batch> body) {
        // Only a direct context could change the structure, and inside a parallel loop it is locked already.
        boolean locks = context.isDirect() && !context.isInParallelLoop();
        if (locks) {
            query.storage.guard.lock();
        }
        try {
            inOrder(context, BatchCursor.VISITOR, body);
        } finally {
            if (locks) {
                query.storage.guard.unlock();
            }
        }
    }

    void parallelRows(RunContext context, Consumer<? super Row> body) {
        layOut(context);
        execute(context, loopFor(body), body, true);
    }

    void parallelBatches(RunContext context, Consumer<? super Batch> body) {
        layOut(context);
        query.parallelRows.numberBatches();
        execute(context, BatchCursor.VISITOR, body, false);
    }

    <B> void parallelVisit(RunContext context, PreparedVisitor<B> visitor, B body) {
        int rows = layOut(context);
        visitor.prepare(context, matched.get(), rows, loopFor(body));
        execute(context, visitor, body, false);
    }

    <A, R> R collect(RunContext context, Collector<? super Row, A, R> collector) {
        Reduction<A, R> reduction =
                new Reduction<>(context, collector, this::loopFor, ParallelRun.chunksOf(layOut(context)));
        execute(context, Reduction::visit, reduction, false);
        return reduction.finish();
    }

    private int layOut(RunContext context) {
        // It refuses a nested loop, which must not disturb the rows of the outer one.
        context.parallelRun();
        return query.parallelRows.layOut();
    }

    private <B> void execute(RunContext context, Visitor<B> visitor, B body, boolean mayMerge) {
        query.parallelRows.execute(context.parallelRun(), visitor, body, mayMerge);
    }

    private RowLoop loopFor(Object body) {
        RowLoop latest = latestLoop;
        int known = 0;
        for (RowLoop loop = latest; loop != null; loop = loop.earlier, known++) {
            if (loop.bodyClass == body.getClass()) {
                return loop;
            }
        }
        RowLoop shared = query.sharedLoopWhileCold();
        if (shared != null) {
            return shared;
        }
        RowLoop added =
                query.newLoop(body.getClass(), query.requiredByHandles(), known < MOST_LOOPS_KEPT ? latest : null);
        latestLoop = added;
        return added;
    }
}
